// What is saved from the page, and what is dropped on it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { BINARY } from "../site.js";
import { WIDE, asUser, scratch } from "../user.js";

asUser("downloads: each form arrives, and a sheet is named apart from its key", WIDE, async (user) => {
  await user.open({ view: "tile", board: "4x4", count: "yes" });
  const marks = { SVG: /^<svg.*36 tilings/s, PNG: /^.PNG/, TeX: /Possible.*tikzpicture/s, HTML: /^<!doctype/, Certificate: /"count":"36"/ };
  for (const [name, mark] of Object.entries(marks)) assert.match((await user.saves(`Download ${name}`)).content, mark);
  await user.sees(".away", /Saved as tile-4x4-certificate.json/);
  assert.equal((await user.saves("Download TeX")).name, "tile-4x4-answer.tex");
  await user.choose("Show", "question only");
  const sheet = await user.saves("Download TeX");
  assert.equal(sheet.name, "tile-4x4-question.tex");
  assert.match(sheet.content, /In how many ways/);
  assert.doesNotMatch(sheet.content, /Possible|36 tilings/);
});

asUser("dropped: a certificate is checked, and a puzzle or a board is opened", WIDE, async (user) => {
  const certificate = execFileSync(BINARY, ["tile", "4x4", "--remove", "a1,d4", "--json"]).toString();
  await user.open({ view: "wreath", n: "6" });
  await user.drops("proof.json", certificate);
  await user.sees("main", /Impossible.*proof.json passes the check/s);
  await user.drops("forged.json", certificate.replace('"impossible"', '"possible"'));
  await user.sees(".status", /does not prove/);
  await user.drops("my game.puzzle", "count x = 4\r\nmove x -= 1\r\nplay normal\r\n");
  await user.sees(".status", /^Second/);
  await user.sees(".command code", /moves my-game.puzzle/);
  await user.drops("board.csv", "1,1,0\n1,1,1\n0,1,1\n");
  await user.sees(".status", /^Impossible Dominoes/);
  assert.equal(await user.count('[aria-label="The cells of the board"] [aria-checked="true"]'), 7);
  await user.drops("photo.jpg", "\0\0\0\0");
  await user.sees(".masthead", /photo.jpg was not opened. This is not a text file/);
});

asUser("names: markup in a link or a file stays text", WIDE, async (user) => {
  const name = "<img/src=x/onerror=alert(1)>";
  const staysText = async () => {
    assert.ok((await user.text("body")).includes("onerror"));
    assert.equal(await user.count("img"), 1);
  };
  const links = [
    { view: "game", game: "graph", name, edges: `${name} b\nb c\n`, played: name },
    `${new URLSearchParams([["w", "game"], ["w", "graph"], ["w", "g.txt"], ["file:g.txt", `${name} b\nb c\nc d`]])}`,
    { view: "moves", puzzle: `# ${name}\nword "${name}"\nmove "x" -> "y" anywhere\ngoal word "a"` },
    { view: "tile", board: name, pieces: name, grid: name, try: name, show: name, at: name, seconds: name },
    { view: "reach", piece: name, from: name, to: name },
  ];
  for (const link of links) {
    await user.open(link);
    await staysText();
  }
  for (const [extension, content] of [["puzzle", `# ${name}\ncount x = 1\ngoal x = 1`], ["json", `{"verdict": "${name}"}`], ["txt", "\0\0"]]) {
    await user.drops(`${name}.${extension}`, content);
    await staysText();
  }
});

asUser("export: the HTML form steps through a solution", WIDE, async (user) => {
  const file = join(scratch, "steps.html");
  execFileSync(BINARY, ["slide", "1 2 3/4 5 6/0 7 8", "--out", file]);
  await user.page.goto(pathToFileURL(file).href);
  const step = () => user.text("step-player figure:not([hidden]) figcaption");
  assert.match(await step(), /^The start/);
  await user.press("Next");
  assert.match(await step(), /^Move 1: 7 slides left.*even/);
  await user.page.keyboard.press("ArrowRight");
  assert.match(await step(), /^Move 2: 8 slides left/);
});
