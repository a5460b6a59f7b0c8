// The pieces of a tiling: typed, picked from pictures, or painted.
/** @import { State } from "./address.js" */
/** @import { Desk } from "./desk.js" */
import { gridOf } from "./board.js";
import { field } from "./controls.js";
import { button, folded, row, whenNew } from "./dom.js";
import { Painter, icon } from "./painter.js";
import { piecesIn } from "./question.js";
import { drawingOf, fullSheet, placesIn, readSheet, trimmedDrawing, withHoles } from "./sheet.js";

/** The pieces on offer for each grid. A set shows one of its members. @type {Record<string, Record<string, string>>} */
const OFFERED = {
  square: { monomino: "#", domino: "##", I3: "###", L3: "#./##", I4: "####", O4: "##/##", T4: "###/.#.", L4: "###/#..", S4: ".##/##.", pentominoes: ".##/##./.#." },
  cube: { domino: "##", L3: "#./##", T4: "###/.#.", "1x2x2": "##/##", "1x2x4": "####/####", soma: "##/#.|#./..", tetracubes: "##/#.|.#/..", pentominoes: ".##/##./.#." },
  hex: { domino: "##", "1x3": "###", "triangle:2": "#./##", trihexes: "##./..#", tetrahexes: "##/##" },
  triangle: { lozenge: "AV", AVA: "AVA", "triangle:2": ".A./AVA", "hexagon:1": "AVA/VAV", hexiamonds: ".A.../AVAVA" },
};
/** The layers, rows and columns in which a new piece is painted. @type {Record<string, number[]>} */
const EASELS = { square: [1, 5, 5], cube: [3, 3, 3], hex: [1, 4, 5], triangle: [1, 4, 9] };

/** The count of the piece whose best number is asked for. */
export const AIM = /:(most|least)\b/;

/** A piece less its count. @param {string} piece */
export function shapeOf(piece) {
  return piece.replace(/(?<!triangle|hexagon):[^:]*$/, "");
}

/** @param {State} state */
function sketchOf(state) {
  const blank = fullSheet(gridOf(state), EASELS[gridOf(state)] ?? []);
  const sketch = readSheet(state.sketch ?? "", blank.grid);
  return sketch && placesIn(sketch) === placesIn(blank) ? sketch : withHoles(blank, Array(placesIn(blank)).keys());
}

/** The text of other pieces. A question about the best stays one, even if its piece is gone. @param {State} state @param {string[]} pieces */
function textOf(state, pieces) {
  const [aim] = AIM.exec(state.pieces ?? "") ?? [];
  if (!aim || AIM.test(pieces.join(" ")) || pieces.length === 0) return pieces.join(" ");
  const place = aim === ":most" ? 0 : -1;
  return pieces.with(place, shapeOf(pieces.at(place) ?? "") + aim).join(" ");
}

/** @param {Desk} desk */
function picker(desk) {
  const chips = Object.assign(row(), { role: "group", ariaLabel: "Pieces to pick" });
  /** @param {string} shape */
  const toggle = (shape) => {
    const pieces = piecesIn(desk.state.pieces ?? "");
    const others = pieces.filter((piece) => shapeOf(piece) !== shape);
    desk.change({ pieces: textOf(desk.state, others.length < pieces.length ? others : [...pieces, shape]) });
  };
  const offer = whenNew((/** @type {{grid: string, own: string[]}} */ { grid, own }) => {
    const hadFocus = chips.contains(document.activeElement);
    const shapes = [...Object.entries(OFFERED[grid] ?? {}), ...own.map((shape) => [shape, shape])];
    const buttons = shapes.map(([shape = "", drawing = ""]) => {
      const [sheet, isOwn] = [readSheet(drawing, grid), own.includes(shape)];
      const chip = button(isOwn ? "yours" : shape, () => toggle(shape), { className: "chip piece", value: shape });
      chip.prepend(sheet ? icon(sheet) : "");
      return chip;
    });
    chips.replaceChildren(...buttons);
    if (hadFocus) buttons.at(-1)?.focus();
  });
  desk.follow((state) => {
    const [grid, shapes] = [gridOf(state), piecesIn(state.pieces ?? "").map(shapeOf)];
    const isPainted = (/** @type {string} */ shape) => /^[#.AV/|]{2,200}$/.test(shape) && !Object.hasOwn(OFFERED[grid] ?? {}, shape);
    offer({ grid, own: [...new Set(shapes.filter(isPainted))] });
    for (const chip of chips.querySelectorAll("button")) chip.ariaPressed = `${shapes.includes(chip.value)}`;
  });
  return chips;
}

/** @param {Desk} desk */
function easel(desk) {
  const painter = new Painter("The cells of a new piece", (first) => {
    const isErasing = !sketchOf(desk.state).holes.includes(first);
    /** @param {number} place */
    const paint = (place) => {
      const sketch = sketchOf(desk.state);
      const holes = isErasing ? [...sketch.holes, place] : sketch.holes.filter((hole) => hole !== place);
      desk.change({ sketch: drawingOf(withHoles(sketch, holes)) }, `sketch ${first}`);
    };
    paint(first);
    return paint;
  });
  // The button is never disabled outright, since that would drop the focus.
  const add = button("Add this piece", () => {
    if (add.ariaDisabled === "true") return;
    desk.change({ pieces: [...piecesIn(desk.state.pieces ?? ""), trimmedDrawing(sketchOf(desk.state))].join(" "), sketch: "" });
  });
  const details = folded("Paint a piece", painter.element, row(add));
  details.className = "easel";
  details.open = Boolean(desk.state.sketch);
  desk.follow((state) => {
    const sketch = sketchOf(state);
    painter.draw(sketch);
    add.ariaDisabled = `${sketch.holes.length === placesIn(sketch)}`;
  });
  return details;
}

/** @param {Desk} desk */
export function pieceControls(desk) {
  return [field(desk, "Pieces (T4:3 means exactly three)", "pieces", { placeholder: "domino" }), picker(desk), easel(desk)];
}
