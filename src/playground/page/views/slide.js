/** @import { State } from "../address.js" */
/** @import { Desk, View } from "../desk.js" */
/** @import { Position } from "../tray.js" */
import { checkbox, choice, field, rare, select, switches, when } from "../controls.js";
import { button, make, row, say, tip, whenNew } from "../dom.js";
import { buttonGrid } from "../grid.js";
import { besideBlank, goalPosition, readPosition, scrambled, swapped, textOf } from "../tray.js";

/** The most cells of a tray that can be played on. */
const LARGEST = 144;
const SIZES = Object.fromEntries(["2x2", "2x3", "3x3", "3x4", "4x4", "5x5", "6x6", "8x8", "10x10"].map((size) => [size, size]));
const GOALS = { "": "blank last", "blank-first": "blank first", snail: "in a spiral" };

/** @param {State} state */
function positionOf({ start = "", size }) {
  const position = readPosition(start, size);
  return position && position.tiles.length <= LARGEST ? position : undefined;
}

/** @param {State} state */
function sizeOf(state) {
  const position = readPosition(state.start ?? "", state.size);
  return position ? `${position.tiles.length / position.columns}x${position.columns}` : "";
}

/** @param {Desk} desk @param {Position} position @param {State} [more] */
function put(desk, position, more = {}) {
  desk.change({ start: textOf(position), size: "", shuffle: "", lifted: "", ...more });
}

/** Puts the goal of some size in the tray. A goal that is typed out has only its own size. @param {Desk} desk @param {string} size */
function reset(desk, size) {
  const [[rows = 4, columns = 4], { goal = "" }] = [size.split("x").filter(Boolean).map(Number), desk.state];
  const kept = Object.hasOwn(GOALS, goal) || size === sizeOf(desk.state) ? goal : "";
  put(desk, goalPosition(kept, rows, columns), { goal: kept });
}

/** @param {Desk} desk @param {number} place */
function press(desk, place) {
  const position = positionOf(desk.state);
  if (!position?.tiles[place]) return;
  const lifted = position.tiles.indexOf(Number(desk.state.lifted));
  if (desk.state.brush !== "swap") {
    if (besideBlank(position).includes(place)) put(desk, swapped(position, place, position.tiles.indexOf(0)));
  } else if (lifted >= 0) {
    put(desk, swapped(position, place, lifted));
  } else {
    desk.change({ lifted: `${position.tiles[place]}` });
  }
}

/** @param {Desk} desk */
function trayControls(desk) {
  const [tray, parity, advice] = [buttonGrid("tray", "The tiles"), make("p", { className: "live parity" }), tip("")];
  const draw = whenNew((/** @type {Position & {lifted: number}} */ { tiles, columns, lifted }) => {
    const look = (/** @type {number} */ tile) => (tile === 0 ? { className: "blank", ariaLabel: "the blank" } : tile === lifted ? { ariaPressed: "true" } : {});
    tray.fill(tiles.map((tile, place) => button(tile ? `${tile}` : "", () => press(desk, place), look(tile))), columns);
  });
  desk.follow((state, { reading }) => {
    const [position, isSwapping] = [positionOf(state), state.brush === "swap"];
    if (position) draw({ ...position, lifted: isSwapping ? Number(state.lifted) : 0 });
    parity.hidden = Boolean(state.show) && state.show !== "3";
    say(parity, reading?.invariant ?? "");
    say(advice, isSwapping ? "Press two tiles to lift them out and swap them." : "Press a tile beside the blank to slide it.");
  });
  const scramble = button("Scramble", () => {
    const position = positionOf(desk.state);
    if (position) put(desk, scrambled(position));
  });
  const ways = switches(desk, "What a press does", "brush", [["", "Slide"], ["swap", "Swap two"]]);
  return when(desk, positionOf, ways, tray.element, advice, parity, row(scramble, button("Reset", () => reset(desk, sizeOf(desk.state)))));
}

/** @type {View} */
export const slide = {
  title: "Sliding",
  first: { view: "slide", start: "1,2,3,4/5,6,7,8/9,10,11,12/13,15,14,0" },
  sources: { "the position": "start", "the goal": "goal", "the size": "size", "the moves": "verify" },
  controls: (desk) => [
    trayControls(desk),
    row(select(desk, "Size", SIZES, sizeOf, (size) => reset(desk, size)), choice(desk, "Goal", "goal", GOALS)),
    field(desk, "Position (0 is the blank)", "start"),
    checkbox(desk, "Find a shortest solution", "shortest"),
    ...rare(desk, { size: "Size of a flat list", shuffle: "Size to shuffle", notation: "Notation", verify: "Your own solution" }),
  ],
};
