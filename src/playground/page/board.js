// The controls of a board: its size, and a painter for its cells, for the ends of a journey and for a colouring.
/** @import { State } from "./address.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Look } from "./painter.js" */
/** @import { Sheet } from "./sheet.js" */
import { COLOURS, painted, symbolsOf } from "./colouring.js";
import { box, choice, complaint, field, switches, when } from "./controls.js";
import { folded, row, say, tip } from "./dom.js";
import { Painter, isPaintable } from "./painter.js";
import { nameOf, placeNamed, readSheet, resized, textsOf, withHoles } from "./sheet.js";

/** What the cells are. A board with layers needs no `grid`. @param {State} state */
export function gridOf({ grid = "", board = "" }) {
  if (["square", "cube", "hex", "triangle"].includes(grid)) return grid;
  return /[|\n]/.test(board) || board.split(/[x×]/).length === 3 ? "cube" : "square";
}

/** @param {State} state */
function sheetOf(state) {
  return readSheet(state.board ?? (state.view === "reach" ? "8x8" : ""), gridOf(state), state.remove);
}

/** The layers, rows and columns as they are typed, which may be letters. @param {State} state */
function sidesOf(state) {
  const sheet = sheetOf(state);
  if (sheet) return [sheet.layers, sheet.rows, sheet.columns].map(String);
  const typed = (state.board ?? "").split(/[x×]/);
  return typed.length === 2 ? ["1", ...typed] : typed.length === 3 ? typed : ["", "", ""];
}

/** A side of the board. The holes are those from before the typing began, so that 12 can be typed through 1. @param {Desk} desk @param {string} label @param {number} axis */
function side(desk, label, axis) {
  /** @type {State | undefined} */
  let before;
  /** @param {string} typed */
  const resize = (typed) => {
    if (!before || desk.notebook.typing !== label) before = desk.state;
    const [sheet, sides] = [sheetOf(before), sidesOf(before).with(axis, typed.trim())];
    const areNumbers = sides.every((digits) => /^[1-9]\d{0,5}$/.test(digits));
    const size = sides.slice(gridOf(before) === "cube" ? 0 : 1).join("x");
    // A board of every size has no square h8, so a letter clears the holes.
    if (sheet && areNumbers) desk.change(textsOf(resized(sheet, sides.map(Number))), label);
    else desk.change({ board: size, remove: sheet && /\p{L}/u.test(typed) ? "" : (before.remove ?? "") }, label);
  };
  return box(desk, label, (state) => sidesOf(state)[axis] ?? "", resize, { name: label.toLowerCase() }).element;
}

/** @param {Desk} desk */
export function sizeControls(desk) {
  const layers = side(desk, "Layers", 0);
  desk.follow((state) => (layers.hidden = gridOf(state) !== "cube"));
  const hasSides = (/** @type {State} */ state) => ["square", "cube"].includes(gridOf(state)) && !state.board?.includes("\n");
  const outline = box(desk, "Shape, such as 4x6, triangle:6 or hexagon:3", (state) => state.board ?? "", (board) => desk.change({ board, remove: "" }, "shape"));
  return [
    when(desk, hasSides, row(layers, side(desk, "Rows", 1), side(desk, "Columns", 2))),
    when(desk, (state) => ["hex", "triangle"].includes(gridOf(state)), outline.element),
    complaint(desk, "board"),
  ];
}

/** The same board in words. @param {Desk} desk */
export function boardText(desk) {
  const drawing = box(desk, "Size or drawing", (state) => state.board ?? "", (board) => desk.change({ board }, "board"), { name: "board" });
  const text = folded("Type the board", drawing.element, field(desk, "Less these cells", "remove", { placeholder: "d4,e5" }));
  // With no picture to show them, the removed cells must be in sight.
  desk.follow((state) => state.remove && !isPaintable(sheetOf(state)) && (text.open = true));
  return text;
}

/** @param {State} state @param {Sheet} sheet @returns {(place: number) => Look} */
function looks(state, sheet) {
  const [from, to] = [state.from, state.to].map((name) => placeNamed(sheet, name ?? ""));
  const [symbolAt, met] = [symbolsOf(state.try ?? "", sheet), [...COLOURS]];
  return (place) => {
    const symbol = symbolAt(place);
    if (symbol && !met.includes(symbol)) met.push(symbol);
    const end = place === from ? "start" : place === to ? "goal" : "";
    const said = [end, symbol && `colour ${symbol}`].filter(Boolean).join(", ");
    return { label: end.charAt(0).toUpperCase() || symbol?.slice(0, 2), colour: symbol ? met.indexOf(symbol) : end ? 1 : undefined, said };
  };
}

let strokes = 0;

/** @param {Desk} desk @param {string} brush @param {number} first The place where a stroke begins. */
function stroke(desk, brush, first) {
  const begun = sheetOf(desk.state);
  if (!begun) return undefined;
  if (brush === "from" || brush === "to") {
    const isCleared = desk.state.view === "tour" && placeNamed(begun, desk.state[brush] ?? "") === first;
    desk.change({ [brush]: isCleared ? "" : nameOf(begun, first) });
    return undefined;
  }
  const [name, isDigging, outline] = [`stroke ${++strokes}`, !begun.holes.includes(first), desk.state.board];
  /** @param {number} place */
  const paint = (place) => {
    const { state } = desk;
    const sheet = sheetOf(state) ?? begun;
    const holes = isDigging ? [...sheet.holes, place] : sheet.holes.filter((hole) => hole !== place);
    if (brush === "cells") desk.change(textsOf(withHoles(sheet, holes), outline), name);
    else desk.change({ try: painted(state.try ?? "", sheet, place, brush, Math.max(0, Math.floor(Number(state.repeat))) || Infinity) }, name);
  };
  paint(first);
  return paint;
}

/** @type {Record<string, [name: string, advice: string]>} */
const BRUSHES = {
  cells: ["Cells", "Press a cell to take it off or put it back."],
  from: ["Start", "Press the square to start on."],
  to: ["Goal", "Press the square to end on."],
};

/** @param {Desk} desk @param {string[]} brushes `cells`, `from`, `to` or colours. The first is the usual one. */
export function paintControls(desk, brushes) {
  const brushOf = (/** @type {State} */ { brush = "" }) => (brushes.includes(brush) ? brush : (brushes[0] ?? ""));
  const painter = new Painter("The cells of the board", (place) => stroke(desk, brushOf(desk.state), place));
  const advice = tip("");
  desk.follow((state) => {
    const sheet = sheetOf(state);
    if (isPaintable(sheet)) painter.draw(sheet, looks(state, sheet));
    say(advice, BRUSHES[brushOf(state)]?.[1] ?? "Paint a colouring of your own, to see whether it is a proof.");
  });
  const choices = brushes.map((brush, index) => /** @type {[string, string]} */ ([index === 0 ? "" : brush, BRUSHES[brush]?.[0] ?? brush]));
  const periods = { "": "does not repeat", 2: "repeats every 2 cells", 3: "repeats every 3 cells", 4: "repeats every 4 cells" };
  return when(
    desk,
    (state) => isPaintable(sheetOf(state)),
    ...(brushes.length > 1 ? [switches(desk, "What a press paints", "brush", choices)] : []),
    painter.element,
    advice,
    when(desk, (state) => COLOURS.includes(brushOf(state)), choice(desk, "What you paint", "repeat", periods)),
  );
}
