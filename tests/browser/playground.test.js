// The playground and an exported page, in a real Chromium. With SCREENSHOTS set to a folder, each test
// leaves pictures of its last view there, wide and narrow.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const binary = process.env.IMPASSE_BINARY ?? fileURLToPath(new URL("../../target/debug/impasse", import.meta.url));
const executablePath = execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"]).toString().trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const server = spawn(binary, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
const [address] = String(await once(server.stdout, "data")).match(/http:\S+/);
const scratch = mkdtempSync(join(tmpdir(), "impasse-"));

after(async () => {
  server.kill();
  rmSync(scratch, { recursive: true });
  await browser.close();
});

/** A test on a fresh page, which must raise no error, load nothing from outside, and fit a phone. */
function inBrowser(name, body) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 860 } });
    const faults = [];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    page.on("request", (request) => /^(file|blob):/.test(request.url()) || request.url().startsWith(address) || faults.push(request.url()));
    await page.goto(address);
    await body(page);
    for (const width of [1280, 360]) {
      await page.setViewportSize({ width, height: 860 });
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `it overflows ${width}px`);
      const path = process.env.SCREENSHOTS && join(process.env.SCREENSHOTS, `${name.split(":")[0]}-${width}.png`);
      if (path) await page.screenshot({ path, fullPage: true });
    }
    assert.deepEqual(faults, []);
    await page.close();
  });
}

const open = (page, name) => page.getByRole("navigation").getByRole("link", { name }).click();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const answers = (page, text) => sees(page, '.result[aria-busy="false"]', text);

inBrowser("gallery: every classic has a picture, and opens by keyboard", async (page) => {
  await page.locator(".gallery li:last-child svg").waitFor();
  assert.equal(await page.locator(".gallery svg").count(), await page.locator(".gallery li").count());
  await page.getByRole("link", { name: "T-tetrominoes" }).first().press("Enter");
  await answers(page, "1 or 3 dark cells");
  await page.goBack();
  await page.locator(".gallery li:last-child svg").waitFor();
});

inBrowser("tile: a painted board and piece are solved, and the address holds them", async (page) => {
  await open(page, "Tilings");
  await answers(page, "30 dark cells");
  const board = page.getByRole("group", { name: "The cells of the board" });
  await board.getByLabel("row 8, column 1").click();
  await answers(page, "less h8");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Space");
  await answers(page, "can tile the 8x8 board less b1 and h8");
  await page.reload();
  await answers(page, "can tile the 8x8 board less b1 and h8");

  await page.getByLabel("Rows").fill("10");
  await page.getByLabel("Columns").fill("10");
  await page.getByText("Paint a piece").click();
  for (const cell of ["row 2, column 2", "row 2, column 3", "row 2, column 4", "row 3, column 3"]) {
    await page.getByRole("group", { name: "new piece" }).getByLabel(cell).click();
  }
  await press(page, "Add this piece");
  await answers(page, "T-tetrominoes cannot tile the 10x10 board");
  await page.locator(".answer svg").hover({ position: { x: 150, y: 150 } });
  const covers = async () => (await page.locator(".probing output").textContent()).match(/covers (\d) dark/)[1];
  const first = await covers();
  await page.locator(".answer svg").press("ArrowRight");
  assert.deepEqual([first, await covers()].sort(), ["1", "3"]);
});

inBrowser("downloads: each form arrives, and holds back what the page does", async (page) => {
  const download = async (name) => {
    const [file] = await Promise.all([page.waitForEvent("download"), press(page, `Download ${name}`)]);
    return readFileSync(await file.path(), "latin1");
  };
  await open(page, "Tilings");
  const marks = { SVG: /^<svg/, PNG: /^.PNG/, TeX: /Impossible.*tikzpicture/s, HTML: /^<!doctype/, JSON: /"weights"/ };
  for (const [name, mark] of Object.entries(marks)) assert.match(await download(name), mark);
  await page.getByLabel("Show").selectOption("One hint");
  await answers(page, "Hint 1.");
  assert.doesNotMatch(await download("TeX"), /Impossible/);
});

inBrowser("reach: a colouring is judged", async (page) => {
  await open(page, "Journeys");
  await answers(page, "a bishop cannot");
  await page.getByLabel("Try your own").fill("ab/ba");
  await answers(page, "Your colouring proves it");
  await page.getByLabel("Try your own").fill("a/b");
  await answers(page, "a move breaks it");
});

inBrowser("slide: a move keeps the parity, and a swap changes it", async (page) => {
  await open(page, "Sliding");
  await sees(page, ".live", /odd/);
  await press(page, "12");
  await answers(page, "9 10 11 0/13 15 14 12");
  await sees(page, ".live", /odd/);
  await press(page, "Lift and swap two tiles");
  await sees(page, ".live", /even/);
  await sees(page, ".verdict", /^Possible/);
});

inBrowser("rules: a move puzzle is read back, and takes other parameters", async (page) => {
  await page.getByRole("link", { name: "Peg solitaire" }).click();
  await answers(page, /rules, as read.*Impossible/s);
  await page.goBack();
  await page.getByRole("link", { name: "seven cups" }).click();
  await page.getByLabel("Other values").fill("n=8");
  await sees(page, ".verdict", /^Possible/);
});

inBrowser("moves: an error is marked where it is", async (page) => {
  await open(page, "Moves");
  await sees(page, ".verdict", "Impossible");
  await page.getByLabel("Try your own").fill("red mod 2");
  await answers(page, "Your formula does not prove it");
  await page.getByLabel("Try your own").fill("");
  const editor = page.getByLabel("The puzzle's text");
  await editor.fill("count red = 3\nmove red += 2\ngoal rad = 8\n");
  await sees(page, ".editor mark", /^rad$/);
  await sees(page, ".complaint", "Line 3");
  await editor.fill("count red = 3\nmove red += 2\ngoal red = 7\n");
  await sees(page, ".verdict", /^Possible/);
  await editor.fill("count red = 3\nmove red += 2\ngoal red = 8\n");
  await sees(page, ".verdict", "Impossible");
  await page.reload();
  await answers(page, "red = 8");
  await editor.fill("count red = 3\nmove red += 2\ngoal red = = 8\n");
  await sees(page, ".editor mark", /^=$/);
});

inBrowser("game: the strategy wins from the winning side", async (page) => {
  await open(page, "Games");
  await sees(page, ".live", "Your move");
  await press(page, "Play second");
  const live = page.locator('.workbench:has([aria-busy="false"]) .live', { hasText: "I play" });
  while (!(await live.textContent()).includes("so I win")) {
    await page.locator('.numbers [aria-disabled="false"]').first().press("Enter");
  }
  await answers(page, "the second player cannot move");
});

inBrowser("wreath: its counts are met or refuted", async (page) => {
  await open(page, "Wreaths");
  await answers(page, "12 red");
  await page.getByLabel("Vertices", { exact: true }).fill("8");
  await sees(page, ".verdict", "Impossible");
  await page.getByLabel("Vertices", { exact: true }).fill("9");
  await page.getByLabel("Ribbons of each colour").fill("17,10,3,2,2,2");
  await answers(page, "sky blue: 2 edges");
});

inBrowser("names: markup in a shared address stays text", async (page) => {
  const name = "<img/src=x>";
  const fields = [["w", "game"], ["w", "graph"], ["w", "g.txt"], ["file:g.txt", `${name} b\nb c\n`]];
  await page.goto(`${address}#${new URLSearchParams(fields)}`);
  await sees(page, ".answer svg text", name);
  assert.equal(await page.locator("main img").count(), 0);
});

inBrowser("export: the HTML form steps through a solution", async (page) => {
  const file = join(scratch, "answer.html");
  execFileSync(binary, ["slide", "1 2 3/4 5 6/0 7 8", "--out", file]);
  await page.goto(pathToFileURL(file).href);
  await sees(page, "step-player figure:visible", "The start");
  await press(page, "Next");
  await sees(page, "step-player figure:visible", /Move 1: 7 slides left.*even/);
  await page.keyboard.press("ArrowRight");
  await sees(page, "step-player figure:visible", "Move 2: 8 slides left");
  assert.equal(await page.locator("step-player figure:visible").count(), 1);
});
