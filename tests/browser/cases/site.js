// The site as a whole, and the same page from `impasse serve`.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { BINARY, IS_FIREFOX, askSite, serveSite } from "../site.js";
import { PHONE, WIDE, asUser, scratch } from "../user.js";

const impasse = (words, input) => execFileSync(BINARY, words, { input, stdio: "pipe", maxBuffer: 1 << 28 }).toString().trim();
/** A count that takes far longer than any test. */
const ENDLESS = { view: "tile", board: "10x21", pieces: "pentominoes:0..9", count: "yes" };

asUser("gallery: each classic has a picture that gives nothing away, and opens by keyboard", WIDE, async (user) => {
  await user.open("");
  assert.equal(await user.count(".thumbnail > :first-child"), await user.count(".gallery li"));
  assert.doesNotMatch(await user.text(".thumbnail title"), /Impossible|Possible|Depends|First:/);
  assert.equal(await user.count(':is(#classic-knight, #classic-mutilated-chessboard) [fill="#3f6391"], #classic-knight [fill="#dcdfe4"]'), 0);
  await user.page.focus("#classic-t-tetrominoes");
  await user.page.keyboard.press("Enter");
  await user.page.waitForSelector(".workbench");
  await user.sees(".result", /1 or 3 dark cells/);
});

// Both browsers run the same module, so one is enough for the longest test. Only Chromium can be given less memory.
if (!IS_FIREFOX) {
  asUser("classics: each card gives the command's verdict, with a certificate that the command accepts", WIDE, async (user) => {
    await user.open({ view: "check" });
    const handout = join(scratch, "answer.html");
    const classics = JSON.parse(await askSite(user.page, "examples"));
    assert.equal(classics.length, impasse(["examples"]).split("\n").length - 2);
    for (const { name, question } of classics) {
      const state = await user.page.evaluate(async (asked) => (await import(new URL("question.js", location.href).href)).stateOf(asked), question);
      await user.open({ ...state, seconds: 600 });
      const certificate = impasse(["examples", name, "--json", "--threads", "1", "--out", handout]);
      const [{ verdict }, own] = [JSON.parse(certificate), (await user.saves("Download Certificate")).content];
      assert.equal((await user.text(".result .verdict")).toLowerCase(), verdict, name);
      assert.equal(impasse(["check", "-", "--quiet"], own), verdict, name);
      // Another compiler built the site. Where it has found the same proof, it must have drawn the same.
      if (own.trim() === certificate) assert.ok((await user.saves("Download HTML")).content === readFileSync(handout, "utf8"), `the handout of ${name}`);
    }
  });

  asUser("memory: running out of it is a message, and the next question is answered", WIDE, async (user) => {
    await user.open({ view: "tile", board: "4000x4000" });
    await user.sees(".status", /needs more memory/);
    await user.open({ view: "wreath", n: "6" });
    await user.sees(".status", /^Possible/);
  });
}

asUser("offline: after one visit it needs no server", WIDE, async (user) => {
  const own = await serveSite();
  try {
    await user.open({ view: "wreath", n: "6" }, own.address);
    await user.page.waitForFunction(() => navigator.serviceWorker.controller);
  } finally {
    own.close();
  }
  await user.reload();
  await user.open({ view: "tile", board: "10x10", pieces: "T4" }, own.address);
  await user.sees(".status", /Impossible T-tetrominoes cannot tile/);
});

asUser("long work: it shows progress, can be stopped, and gives way to a new question", WIDE, async (user) => {
  await user.open({ view: "tile", board: "2x2" });
  await user.page.evaluate((hash) => (location.hash = hash), `${new URLSearchParams(ENDLESS)}`);
  await user.page.waitForFunction(() => /Working \w+/.test(document.querySelector(".status").textContent));
  await user.press("Stop");
  await user.sees(".status", /You stopped the work/);
  await user.sees(".result", /In how many ways can the 10x21 board/);
  await user.press("Try again");
  await user.find("Stop");
  await user.type("Columns", "1");
  await user.sees(".status", /Possible.*10x1 board/);
  await user.open({ ...ENDLESS, seconds: "1" });
  await user.sees(".status", /limits of time|time limit/);
});

asUser("serve: the command has the same page, and opens its released links", WIDE, async (user) => {
  const server = spawn(BINARY, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [address] = String(await once(server.stdout, "data")).match(/http:\S+/);
    await user.open("w=tile&w=10x10&w=--piece&w=T4&w=--hint&w=1", address);
    await user.sees(".result", /Hint 1/);
    assert.match((await user.saves("Download PNG")).content, /^.PNG/);
    await user.open("w=game&w=blackboard&w=12", address);
    await user.press("Play second");
    await user.sees(".status", /I play/);
  } finally {
    server.kill();
  }
});

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const AUDITED = [
  "",
  { view: "tile", board: "4x4", remove: "a1,d4", sketch: "#..../...../...../...../....." },
  { view: "tile", board: "3xn", pieces: "domino" },
  { view: "tile", board: "4x4", pieces: "nonsense" },
  { view: "reach", piece: "bishop", from: "a1", to: "a3", board: "3x3", try: "a/b" },
  { view: "tour", piece: "knight", board: "3x4" },
  { view: "slide", start: "1,2/3,0" },
  { view: "moves", puzzle: "count x = 5\nmove for k in 1, 2: x -= k\nplay normal" },
  { view: "game", n: "6", played: "2", side: "first" },
  { view: "wreath", n: "6" },
  { view: "check", certificate: "{" },
];

asUser("accessibility: axe finds nothing in any view", IS_FIREFOX ? PHONE : WIDE, async (user) => {
  await user.open({ view: "check" });
  await user.page.evaluate(AXE);
  for (const state of AUDITED) {
    await user.open(state);
    const found = await user.page.evaluate(async () => (await window.axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`));
    assert.deepEqual(found, [], JSON.stringify(state));
  }
});
