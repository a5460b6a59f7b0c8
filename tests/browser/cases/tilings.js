import assert from "node:assert/strict";
import { WIDE, asUser } from "../user.js";

const CELLS = '[aria-label="The cells of the board"] [aria-checked="true"]';

asUser("pieces: they are typed with commas, or painted and then shown by their picture", WIDE, async (user) => {
  await user.open({ view: "tile", board: "4x4" });
  await user.type("Pieces", "T4,L4");
  await user.sees(".status", /T-tetrominoes and L-tetrominoes can tile/);
  assert.equal(await user.count('.piece[aria-pressed="true"] svg'), 2);
  for (const piece of ["T4", "L4", "Paint a piece"]) await user.press(piece);
  for (const cell of ["b4", "c4", "d4", "c3", "d3", "d2"]) await user.press(cell, ".easel");
  await (await user.find("Add this piece")).press("Enter");
  assert.equal(await user.page.evaluate(() => document.activeElement.textContent), "Add this piece");
  assert.equal(await user.value("Pieces"), "###/.##/..#");
  await user.choose("Show", "Three hints");
  await user.sees(".result", /copies of shape 1.*Shape 1.*Hint 3/s);
  assert.doesNotMatch(await user.text(".result"), /###/);
});

asUser("painting: a drag takes cells off as one step, and a colouring can be painted", WIDE, async (user) => {
  await user.open({ view: "tile", board: "4x4" });
  await (await user.find("a4")).hover();
  await user.page.mouse.down();
  for (const cell of ["b4", "c4"]) await (await user.find(cell)).hover();
  await user.page.mouse.up();
  await user.sees(".status", /less a4, b4 and c4/);
  await user.press("Undo");
  await user.keys(CELLS, " ", "ArrowDown", "ArrowRight", " ");
  await user.sees(".status", /less a4 and b3/);
  await user.press("b");
  await user.choose("What you paint", "every 2");
  for (const cell of ["b4", "a3"]) await user.press(cell);
  assert.equal(await user.value("Try your own"), "ab/ba");
  await user.sees(".result", /Your colouring proves it/);
});

asUser("grids: the painter has the cells that the library reads, on hexagons, triangles and cubes", WIDE, async (user) => {
  const boards = [["hex", "triangle:4"], ["hex", "hexagon:2,3,4"], ["hex", "2x3"], ["triangle", "triangle:4"], ["triangle", "hexagon:1,2,3"], ["triangle", "2x3"], ["cube", "2x2x3"]];
  for (const [grid, board] of boards) {
    await user.open({ view: "tile", grid, board, pieces: "monomino" });
    await user.keys(CELLS, " ");
    await user.waits();
    const { puzzle } = JSON.parse((await user.saves("Download Certificate")).content);
    const painted = await user.page.$$eval('[aria-label="The cells of the board"] [role=checkbox]', (all) => all.map((cell) => (cell.ariaChecked === "true" ? "#" : ".")));
    assert.equal(painted.join(""), JSON.stringify(puzzle.board).replace(/[^#.]/g, ""), `${board} of ${grid}`);
  }
  await user.choose("Cells", "triangles");
  await user.sees(".status", /^Possible Lozenges/);
});

asUser("probe: by keyboard the piece crosses a hole, and a round of turns brings it back", WIDE, async (user) => {
  await user.open({ view: "tile", board: "##.###/######/######/#####." });
  /** The row and the column of each cell under the piece, after some keys. */
  const after = async (...keys) => {
    await user.keys(".answer svg", ...keys);
    return user.page.$eval(".probe", (piece) => {
      const [left, top, side] = piece.parentNode.dataset.grid.split(" ").map(Number);
      return [...piece.getAttribute("d").matchAll(/M(\S+) (\S+?)h/g)].map(([, x, y]) => `${Math.round((y - top) / side)},${Math.round((x - left) / side)}`).join(" ");
    });
  };
  if ((await after("ArrowRight")) !== "0,0 0,1") await after(" ");
  assert.equal(await after("ArrowRight"), "0,3 0,4");
  assert.equal(await after(" ", " ", " ", " "), "0,3 0,4");
  assert.match(await user.text(".probing output"), /covers 1 dark cell and 1 light cell/);
});

asUser("theorem: a press on the map builds that tiling", WIDE, async (user) => {
  await user.open({ view: "tile", board: "8x8", pieces: "I3" });
  await user.type("Rows", "m");
  await user.type("Columns", "n");
  await user.sees(".status", /^Depends/);
  await user.press("m=4, n=6");
  await user.sees(".result", /Possible.*4x6 board.*Here is a tiling/s);
  await user.reloadsTheSame();
  await user.press("m=4, n=5");
  await user.sees(".status", /Impossible.*4x5 board/);
  await user.press("Back to the theorem");
  await user.sees(".status", /^Depends/);
  await user.choose("Show", "question only");
  await user.waits();
  assert.equal(await user.page.$eval(".map", (map) => map.checkVisibility()), false);
});

asUser("best: the most pieces that fit, and the fewest that will do", WIDE, async (user) => {
  await user.open({ view: "tile", board: "6x6", pieces: "I4" });
  await user.choose("Question", "How many of the first");
  await user.sees(".status", /greatest number of 1x4 bars.* is 8/);
  for (const piece of ["O4", "I4"]) await user.press(piece);
  assert.equal(await user.value("Pieces"), "O4:most");
  await user.type("Rows", "5");
  await user.press("monomino");
  await user.choose("Question", "How few of the last");
  await user.sees(".command code", /^impasse tile 5x6 --piece O4 --piece monomino:least$/);
  await user.sees(".status", /least number of single cells.* is 6/);
});
