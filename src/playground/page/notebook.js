// Each view's last state, with what can be undone and redone. It is kept in the browser, where that is allowed.
/** @import { State } from "./address.js" */
import { isSame } from "./address.js";

const MOST_UNDONE = 100;
/** The most characters that are stored for the undoing of one view. */
const MOST_STORED = 200_000;

export class Notebook {
  /** @param {State} first The state of a view that has never been opened. */
  constructor(first) {
    this.key = `impasse ${location.pathname} ${first.view}`;
    this.state = first;
    /** @type {State[]} */
    this.past = [];
    /** @type {State[]} */
    this.future = [];
    /** The last state whose question could be read, since this puzzle was opened. @type {State | undefined} */
    this.readable = undefined;
    /** The field whose keystrokes are being gathered into one step. */
    this.typing = "";
    try {
      const { state = first, past = [], readable } = JSON.parse(localStorage.getItem(this.key) ?? "{}");
      Object.assign(this, { state, past, readable });
    } catch {
      // Without storage the address still holds the state.
    }
  }

  /** Goes to another puzzle, from which the present one can be had back. @param {State} state */
  open(state) {
    if (isSame(state, this.state)) return;
    this.readable = undefined;
    this.write(state);
  }

  /** @param {State} state @param {string} [typing] Changes in a row with the same `typing` are undone together. */
  write(state, typing = "") {
    if (isSame(state, this.state)) return;
    if (!typing || typing !== this.typing) this.past = [...this.past.slice(1 - MOST_UNDONE), this.state];
    Object.assign(this, { state, typing, future: [] });
    this.store();
  }

  /** Changes the state within the last step, which is dropped if nothing is left of it. @param {State} state */
  amend(state) {
    const before = this.past.at(-1);
    if (before && isSame(before, state)) this.past.pop();
    this.state = state;
    this.store();
  }

  undo() {
    this.shift(this.past, this.future);
  }

  redo() {
    this.shift(this.future, this.past);
  }

  /** @param {State[]} from @param {State[]} to */
  shift(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.state);
    Object.assign(this, { state, typing: "" });
    this.store();
  }

  store() {
    const { state, readable } = this;
    let room = MOST_STORED;
    const past = this.past.toReversed().filter((one) => (room -= JSON.stringify(one).length) > 0).reverse();
    try {
      localStorage.setItem(this.key, JSON.stringify({ state, past, readable }));
    } catch {
      // As above.
    }
  }
}
