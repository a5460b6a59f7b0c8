/** @import { Question } from "./question.js" */
/** @import { Reply } from "./server.js" */

/**
 * What a view works on: it changes the question, and then calls `changed`, or `typed` for a short delay.
 * @typedef {{question: Question, changed: () => void, typed: () => void}} Desk
 */

/**
 * The controls of one family. `answered` is called with each reply.
 * @typedef {(desk: Desk) => {controls: Node[], answered?: (reply: Reply) => void}} View
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} [properties] @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {string} text @param {() => void} onclick @param {Partial<HTMLButtonElement>} [properties] */
export function button(text, onclick, properties = {}) {
  return make("button", { type: "button", onclick, ...properties }, text);
}

/** @param {(Node | string)[]} children */
export function row(...children) {
  return make("div", { className: "row" }, ...children);
}

/** @param {string} text */
export function tip(text) {
  return make("p", { className: "tip" }, text);
}

/** @param {string} text @param {Node} control */
export function labelled(text, control) {
  return make("label", { className: "field" }, make("span", {}, text), control);
}

/**
 * A box for a flag's value, or for the word at a place.
 * @param {Desk} desk @param {string} label @param {string | number} key @param {Partial<HTMLInputElement>} [properties]
 */
export function field({ question, typed }, label, key, properties = {}) {
  const input = make("input", { value: question.get(key), spellcheck: false, autocapitalize: "off", ...properties });
  input.addEventListener("input", () => {
    question.set(key, input.value.trim());
    typed();
  });
  return labelled(label, input);
}

/**
 * @param {string} label @param {Record<string, string>} choices The text of each value.
 * @param {string} value @param {(value: string) => void} chosen
 */
export function select(label, choices, value, chosen) {
  const all = Object.entries(value in choices ? choices : { ...choices, [value]: value });
  const list = make("select", {}, ...all.map(([key, text]) => new Option(text, key, false, key === value)));
  list.addEventListener("change", () => chosen(list.value));
  return labelled(label, list);
}

/** @param {Desk} desk @param {string} label @param {string | number} key @param {Record<string, string>} choices */
export function choice({ question, changed }, label, key, choices) {
  return select(label, choices, question.get(key), (value) => {
    question.set(key, value);
    changed();
  });
}

/** @param {Desk} desk @param {string} label @param {string} flag */
export function checkbox({ question, changed }, label, flag) {
  const input = make("input", { type: "checkbox", checked: question.words.includes(flag) });
  input.addEventListener("change", () => {
    question.toggle(flag, input.checked);
    changed();
  });
  return make("label", { className: "check" }, input, label);
}

/** How far down and to the right an arrow key goes. @param {string} key @returns {[number, number] | undefined} */
export function arrow(key) {
  /** @type {Record<string, [number, number]>} */
  const arrows = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  return arrows[key];
}

/** Buttons in rows, which are one stop for Tab; the arrow keys move between them. */
export class ButtonGrid {
  /** @param {string} className @param {string} label */
  constructor(className, label) {
    this.element = make("div", { className: `grid ${className}`, role: "group", ariaLabel: label });
    /** @type {HTMLButtonElement[]} */
    this.buttons = [];
    this.columns = 1;
    this.current = 0;
    this.element.addEventListener("focusin", ({ target }) => this.rest(this.buttons.findIndex((one) => one === target)));
    this.element.addEventListener("keydown", (event) => {
      const [down, right] = arrow(event.key) ?? [0, 0];
      if (down === 0 && right === 0) return;
      event.preventDefault();
      this.buttons[this.current + down * this.columns + right]?.focus();
    });
  }

  /** Replaces the buttons, and keeps the place of the focus. @param {HTMLButtonElement[]} buttons @param {number} columns */
  fill(buttons, columns) {
    const focused = this.element.contains(document.activeElement);
    Object.assign(this, { buttons, columns });
    this.element.style.setProperty("--columns", `${columns}`);
    this.element.replaceChildren(...buttons);
    this.rest(Math.min(this.current, buttons.length - 1));
    if (focused) buttons[this.current]?.focus();
  }

  /** @param {number} place */
  rest(place) {
    this.current = Math.max(0, place);
    this.buttons.forEach((one, index) => (one.tabIndex = index === this.current ? 0 : -1));
  }
}
