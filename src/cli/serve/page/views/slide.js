/** @import { View } from "../controls.js" */
import { ButtonGrid, button, checkbox, choice, labelled, make, row, tip } from "../controls.js";

/** The most cells of a tray that can be played on. */
const LARGEST = 144;

/** @type {View} */
export function slide(desk) {
  const { question, changed, typed } = desk;
  const tray = new ButtonGrid("tray", "The tiles");
  const parity = make("output", { className: "live" });
  const text = make("input", { value: question.get(1), spellcheck: false });
  /** @type {number[]} */
  let tiles = [];

  /** @param {number} columns */
  const draw = (columns) => {
    const buttons = tiles.map((tile, place) =>
      button(tile ? `${tile}` : "", () => push(place), tile ? {} : { className: "blank", ariaLabel: "the blank" }),
    );
    tray.fill(buttons, columns);
  };
  /** @param {number} one @param {number} other */
  const swap = (one, other) => {
    [tiles[one], tiles[other]] = [tiles[other] ?? 0, tiles[one] ?? 0];
    draw(tray.columns);
    text.value = tiles.map((tile, place) => (place % tray.columns ? "," : "/") + tile).join("").slice(1);
    question.set(1, text.value);
    changed();
  };
  /** @param {number} place */
  const push = (place) => {
    const [blank, { columns }] = [tiles.indexOf(0), tray];
    const down = Math.floor(place / columns) - Math.floor(blank / columns);
    if (Math.abs(down) + Math.abs((place % columns) - (blank % columns)) === 1) swap(place, blank);
  };
  const cheat = () => {
    const [one, other] = [...tiles.keys()].filter((place) => tiles[place]).slice(-2);
    if (one !== undefined && other !== undefined) swap(one, other);
  };
  text.oninput = () => {
    question.set(1, text.value);
    typed();
  };

  return {
    controls: [
      tray.element,
      parity,
      tip("Click a tile beside the blank to slide it. No move changes the parity, but lifting two tiles does."),
      row(button("Lift and swap two tiles", cheat)),
      labelled("Position (0 is the blank)", text),
      choice(desk, "Goal", "--goal", { "": "in order, blank last", "blank-first": "in order, blank first", snail: "snail" }),
      checkbox(desk, "Find a shortest solution", "--shortest"),
    ],
    answered({ puzzle, invariant }) {
      parity.value = invariant ?? "";
      if (!puzzle?.start) return;
      tiles = puzzle.start.flat().length <= LARGEST ? puzzle.start.flat() : [];
      draw(puzzle.start[0]?.length ?? 1);
    },
  };
}
