// Things in rows that are one stop for Tab, with the arrow keys to move between them.
import { make } from "./dom.js";

/** How far down and to the right an arrow key goes. @param {string} key @returns {[number, number] | undefined} */
export function arrow(key) {
  /** @type {Record<string, [number, number]>} */
  const arrows = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  return arrows[key];
}

export class Roving {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    /** @type {(HTMLElement | SVGElement)[]} */
    this.items = [];
    this.columns = 1;
    this.current = 0;
    element.addEventListener("focusin", ({ target }) => this.rest(this.items.findIndex((one) => one === target)));
    element.addEventListener("keydown", (event) => {
      const [down, right] = arrow(event.key) ?? [0, 0];
      if (down === 0 && right === 0) return;
      event.preventDefault();
      this.items[this.current + down * this.columns + right]?.focus();
    });
  }

  /** Replaces all, and keeps the place of the focus. @param {(HTMLElement | SVGElement)[]} items @param {number} columns @param {Node[]} [children] */
  fill(items, columns, children = items) {
    const focused = this.element.contains(document.activeElement);
    Object.assign(this, { items, columns });
    this.element.style.setProperty("--columns", `${columns}`);
    this.element.replaceChildren(...children);
    this.rest(Math.min(this.current, items.length - 1));
    if (focused) items[this.current]?.focus({ preventScroll: true });
  }

  /** @param {number} place */
  rest(place) {
    this.current = Math.max(0, place);
    this.items.forEach((one, index) => (one.tabIndex = index === this.current ? 0 : -1));
  }
}

/** @param {string} className @param {string} label */
export function buttonGrid(className, label) {
  return new Roving(make("div", { className: `grid ${className}`, role: "group", ariaLabel: label }));
}
