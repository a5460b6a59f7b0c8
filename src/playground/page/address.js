// The whole state of a view, and the address that holds it.
import { fromWords } from "./old-links.js";

/** The text of each control, by its key. `view` names the view. An empty text is left out. @typedef {Readonly<Record<string, string>>} State */

/** The longest address that every browser keeps. */
const LONGEST = 500_000;

/** @param {State} state @param {State} changes @returns {State} */
export function changed(state, changes) {
  return Object.fromEntries(Object.entries({ ...state, ...changes }).filter(([, text]) => text !== ""));
}

/** @param {State} state */
function spelt(state) {
  const keys = ["view", ...Object.keys(state).filter((key) => key !== "view").sort()];
  const fields = new URLSearchParams(keys.map((key) => [key, state[key] ?? ""]));
  return `#${fields}`.replace(/%(2C|2F|3A)/g, decodeURIComponent);
}

/** @param {State} one @param {State} other */
export function isSame(one, other) {
  return spelt(one) === spelt(other);
}

/** @param {State} state */
export function fitsAddress(state) {
  return spelt(state).length <= LONGEST;
}

/** The address of a state. One that names only a view means that view's last state. @param {State} state */
export function addressOf(state) {
  return spelt(fitsAddress(state) ? state : { view: state.view ?? "" });
}

/** @param {string} hash @returns {State} */
export function stateAt(hash) {
  const fields = new URLSearchParams(hash.replace(/^#/, ""));
  return changed({}, fields.has("w") ? fromWords(fields) : Object.fromEntries(fields));
}

let retry = 0;

/** Puts a state in the address bar. Safari refuses that for a while after a burst of changes. @param {State} state */
export function showAddress(state) {
  const before = location.hash;
  clearTimeout(retry);
  try {
    history.replaceState(null, "", addressOf(state));
  } catch {
    retry = setTimeout(() => location.hash === before && showAddress(state), 1000);
  }
}
