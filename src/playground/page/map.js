// The map of a theorem, on which a press builds that case.
/** @import { Desk } from "./desk.js" */
/** @import { SizeMap } from "./protocol.js" */
import { field } from "./controls.js";
import { button, make, row, say, stack, tip, whenNew } from "./dom.js";
import { buttonGrid } from "./grid.js";

/** @type {Record<string, string>} */
const MARKS = { possible: "✓", impossible: "×", first: "1st", second: "2nd", unknown: "?" };
/** @type {Record<string, string>} */
const MEANINGS = { first: "the first player wins", second: "the second player wins", unknown: "open" };
/** How many values of a single letter are in a row. */
const IN_A_ROW = 10;

/** @param {Desk} desk */
export function sizeMap(desk) {
  const [grid, key] = [buttonGrid("map", "The cases"), tip("")];
  const draw = whenNew((/** @type {SizeMap} */ { letters, fixed, down, across, verdicts }) => {
    const buttons = verdicts.map((verdict, place) => {
      const last = across[place % across.length];
      const values = down.length > 0 ? [...fixed, down[Math.floor(place / across.length)], last] : [last];
      const at = letters.map((letter, index) => `${letter}=${values[index]}`).join(", ");
      const ariaLabel = `${at}: ${verdict ? (MEANINGS[verdict] ?? verdict) : "outside the question"}`;
      const text = down.length > 0 ? (MARKS[verdict ?? ""] ?? "") : `${last}`;
      return button(text, () => verdict && desk.change({ at }), { className: verdict ?? "outside", value: at, ariaLabel, title: ariaLabel });
    });
    const label = (/** @type {number | string} */ text) => make("span", { ariaHidden: "true" }, `${text}`);
    const lines = down.flatMap((value, line) => [label(value), ...buttons.slice(line * across.length, (line + 1) * across.length)]);
    if (down.length > 0) {
      grid.fill(buttons, across.length, [label(""), ...across.map(label), ...lines]);
      grid.element.style.setProperty("--columns", `${across.length + 1}`);
    } else {
      grid.fill(buttons, IN_A_ROW);
    }
    const [good, bad] = verdicts.some((verdict) => verdict === "first" || verdict === "second") ? [MEANINGS.first, MEANINGS.second] : ["possible", "impossible"];
    const axes = [...fixed.map((value, index) => `${letters[index]} = ${value}`), ...(down.length > 0 ? [`${letters.at(-2)} down`, `${letters.at(-1)} across`] : [`values of ${letters[0]}`])];
    say(key, `The map has ${axes.join(", ")}. Dark: ${good}. Light: ${bad}.${verdicts.includes("unknown") ? " Orange: open." : ""} Press a case to build it.`);
  });
  const back = button("Back to the theorem", () => desk.change({ at: "" }));
  const picture = stack(grid.element, key);
  const element = stack(picture, row(field(desk, "One case", "at", { placeholder: "m=6, n=8" }), back));
  desk.follow((state, { answer }) => {
    const map = answer?.map;
    element.hidden = !map && !state.at;
    picture.hidden = !map;
    back.ariaDisabled = `${!state.at}`;
    if (map) draw(map);
    for (const one of grid.element.querySelectorAll("button")) one.ariaCurrent = one.value === state.at ? "true" : null;
  });
  return element;
}
