// Making elements. Text is only ever added as text.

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

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string | number>} [attributes] @param {(Node | string)[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function drawn(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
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

/** @param {(Node | string)[]} children */
export function stack(...children) {
  return make("div", { className: "stack" }, ...children);
}

/** @param {string} text */
export function tip(text) {
  return make("p", { className: "tip" }, text);
}

/** @param {string} text @param {Node} control */
export function labelled(text, control) {
  return make("label", { className: "field" }, make("span", {}, text), control);
}

/** @param {string} summary @param {Node[]} children */
export function folded(summary, ...children) {
  return make("details", {}, make("summary", {}, summary), stack(...children));
}

/** Sets a text, unless it is there already, so that a screen reader says it once. @param {Node} node @param {string} text */
export function say(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** The name of a square, such as a1, keeps its small letter. @param {string} text */
export function capital(text) {
  return text.replace(/^.(?!\d)/, (first) => first.toUpperCase());
}

/** A function that calls `draw` only when it is given something other than last time. @template T @param {(value: T) => void} draw */
export function whenNew(draw) {
  /** @type {string | undefined} */
  let last = "never";
  /** @param {T} value */
  return (value) => {
    const key = JSON.stringify(value);
    if (key !== last) draw(value);
    last = key;
  };
}

/** @param {Blob} content @param {string} name */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
