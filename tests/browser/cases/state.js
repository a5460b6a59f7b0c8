// No work is lost: the address holds the whole state, and each change can be undone.
import assert from "node:assert/strict";
import { IS_FIREFOX } from "../site.js";
import { WIDE, asUser } from "../user.js";

const HOLES = '[aria-label="The cells of the board"] [aria-checked="false"]';

asUser("reload: each view comes back the same, also with a refused question", WIDE, async (user) => {
  const views = [
    [{ view: "tile", board: "4x4", remove: "a1" }, "Pieces", "L3 domino", "T9"],
    [{ view: "reach", piece: "king", from: "a1", to: "c2" }, "Moves, exactly", "3", "three"],
    [{ view: "tour", piece: "rook", board: "2x4" }, "Rows", "3", "0"],
    [{ view: "slide", shortest: "yes" }, "Position", "1 2/0 3", "1 1/2 0"],
    [{ view: "moves", show: "1" }, "The puzzle's text", "count x = 1\nmove x += 2\ngoal x = 5", "count x = 1\nmove y += 2"],
    [{ view: "game", n: "6", side: "second" }, "Numbers up to", "10", "-1"],
    [{ view: "wreath", n: "9" }, "Ribbons", "30,3,3", "30,x"],
    [{ view: "check" }, "The certificate", "", "{}"],
  ];
  for (const [state, label, good, bad] of views) {
    await user.open(state);
    await user.type(label, good);
    // A reload takes long, so only one browser makes both.
    await (IS_FIREFOX ? user.waits() : user.reloadsTheSame());
    await user.type(label, bad);
    await user.sees(".status", /^No answer/);
    assert.notEqual(await user.text('[aria-label="The puzzle"] .complaint').then((text) => text.trim()), "", `${state.view} has the fault beside a field`);
    assert.equal(await user.count(".result .question"), state.view === "check" ? 0 : 1, `${state.view} keeps its question`);
    await user.reloadsTheSame();
    assert.equal(await user.value(label), bad);
  }
});

asUser("colouring: a wrong one keeps its board, goes with a hint, and leaves the downloads working", WIDE, async (user) => {
  await user.open({ view: "tile", board: "10x10", pieces: "I4" });
  await user.type("Try your own", "ab/ba");
  await user.sees(".trial", /does not tell this board/);
  await user.reloadsTheSame();
  assert.deepEqual([await user.value("Rows"), await user.count('[aria-label$="colour b"]')], ["10", 50]);
  await user.choose("Show", "One hint");
  await user.sees(".result", /does not tell this board.*Hint 1/s);
  assert.match((await user.saves("Download TeX")).content, /Hint 1/);
});

asUser("undo: holes outlast a new size, and a view outlasts a visit to another", WIDE, async (user) => {
  await user.open({ view: "tile", board: "8x8" });
  for (const cell of ["c3", "f6"]) await user.press(cell);
  await user.type("Rows", "35");
  await user.sees(".status", /the 35x8 board less c30 and f33/);
  assert.equal(await user.count(HOLES), 2);
  await user.press("Undo");
  await user.sees(".status", /the 8x8 board less c3 and f6/);
  assert.equal(await user.value("Rows"), "8");
  await user.press("Redo");
  await user.sees(".status", /35x8/);

  await user.press("Moves", "nav");
  await user.type("The puzzle's text", "count mine = 1");
  for (const tab of ["Moves", "Tilings"]) await user.press(tab, "nav");
  await user.sees(".status", /35x8/);
  await user.press("Moves", "nav");
  assert.equal(await user.value("The puzzle's text"), "count mine = 1");
  await user.choose("Examples", "chameleons");
  await user.sees(".status", /^Impossible/);
  await user.reload();
  await user.press("Undo");
  assert.equal(await user.value("The puzzle's text"), "count mine = 1");
});

asUser("links: those of the first release still open", WIDE, async (user) => {
  const links = [
    ["tile 8x8 --remove a1,h8 --piece domino --piece I3:0", /Impossible.*less a1 and h8/],
    ["reach knight a1 h8 --in 63 --question-only", /^Held back/],
    ["slide 1,2/3,0 --goal blank-first --shortest", /blank-first/],
    ["game blackboard 12 --after 12,6", /^(First|Second)/],
    ["wreath 9 --counts 17,10,3,2,2,2", /^Possible/],
    ["moves my.puzzle --set n=4", /^Possible/],
  ];
  for (const [words, status] of links) {
    const file = ["file:my.puzzle", "param n = 3\ncount x = 0\nmove x += 2\ngoal x = n"];
    await user.open(`${new URLSearchParams([...words.split(" ").map((word) => ["w", word]), file])}`);
    await user.sees(".status", status);
  }
});
