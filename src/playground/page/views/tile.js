/** @import { State } from "../address.js" */
/** @import { Desk, View } from "../desk.js" */
import { boardText, gridOf, paintControls, sizeControls } from "../board.js";
import { COLOURS } from "../colouring.js";
import { choice, field, rare, select, when } from "../controls.js";
import { row, tip } from "../dom.js";
import { sizeMap } from "../map.js";
import { AIM, pieceControls, shapeOf } from "../pieces.js";
import { piecesIn } from "../question.js";

const CELLS = { square: "squares", cylinder: "squares, on a cylinder", torus: "squares, on a torus", hex: "hexagons", triangle: "triangles", cube: "cubes, in layers" };
/** The board and the pieces that each grid begins with. @type {Record<string, [string, string]>} */
const BEGINNINGS = { square: ["8x8", ""], hex: ["triangle:6", "triangle:2"], triangle: ["hexagon:3", "lozenge"], cube: ["3x3x3", "soma"] };
const TASKS = { "": "Can it be tiled?", count: "In how many ways?", leftover: "Which one cell can stay bare?", most: "How many of the first piece fit?", least: "How few of the last piece will do?" };
const TURNS = { "": "as usual", free: "turned and flipped", rotate: "turned only", fixed: "only as drawn" };

/** @param {Desk} desk @param {string} cells */
function chooseCells(desk, cells) {
  const [grid, wrap] = cells === "cylinder" || cells === "torus" ? ["square", cells] : [cells, ""];
  const [board = "", pieces = ""] = BEGINNINGS[grid] ?? [];
  /** @type {State} */
  const anew = grid === gridOf(desk.state) ? {} : { board, pieces, remove: "", try: "", sketch: "", name: "", problem: "" };
  desk.change({ ...anew, grid: grid === "square" ? "" : grid, wrap });
}

/** @param {State} state */
function taskOf({ leftover, count, pieces = "" }) {
  return leftover ? "leftover" : count ? "count" : (AIM.exec(pieces)?.[1] ?? "");
}

/** The most is asked of the first piece, with any cells left bare; the fewest of the last, in a whole tiling. @param {Desk} desk @param {string} task */
function chooseTask(desk, task) {
  const { state } = desk;
  const pieces = piecesIn((state.pieces ?? "").replace(AIM, ""));
  if (task === "most" || task === "least") {
    const place = task === "most" ? 0 : Math.max(0, pieces.length - 1);
    pieces[place] = `${shapeOf(pieces[place] ?? "domino")}:${task}`;
  }
  const gaps = task === "most" ? "any" : task === "leftover" || state.gaps === "any" ? "" : (state.gaps ?? "");
  const [count, leftover] = [task === "count" ? "yes" : "", task === "leftover" ? "yes" : ""];
  desk.change({ count, leftover, gaps, pieces: pieces.join(" "), ...(task ? { try: "" } : {}) });
}

/** @type {View} */
export const tile = {
  title: "Tilings",
  first: { view: "tile", board: "8x8", remove: "a1,h8" },
  sources: { "the board": "board", "the file": "board", "the cells to remove": "remove", "the piece": "pieces", "the colouring": "try" },
  controls: (desk) => [
    select(desk, "Question", TASKS, taskOf, (task) => chooseTask(desk, task)),
    select(desk, "Cells", CELLS, (state) => state.wrap ?? gridOf(state), (cells) => chooseCells(desk, cells)),
    ...sizeControls(desk),
    when(desk, (state) => ["square", "cube"].includes(gridOf(state)) && !state.wrap, tip("A letter, such as n, asks about every size.")),
    paintControls(desk, ["cells", ...COLOURS]),
    sizeMap(desk),
    boardText(desk),
    ...pieceControls(desk),
    row(choice(desk, "Pieces may be", "turns", TURNS), field(desk, "Bare cells, at most", "gaps", { placeholder: "0, or any" })),
    field(desk, "Try your own colouring", "try", { placeholder: "ab/ba" }),
    ...rare(desk, { problem: "Problem" }),
  ],
};
