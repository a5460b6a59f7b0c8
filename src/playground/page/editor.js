// A box for many lines, with line numbers and a mark where a fault is.
/** @import { Desk } from "./desk.js" */
/** @import { Fault } from "./protocol.js" */
import { complaint } from "./controls.js";
import { make, stack, whenNew } from "./dom.js";

/** @param {string} line @param {Fault["place"]} place */
function marked(line, place) {
  if (!place) return make("div", {}, line);
  const [letters, start] = [[...line], place.column - 1];
  const end = start + Math.max(1, place.length);
  const faulty = make("mark", {}, letters.slice(start, end).join("") || " ");
  return make("div", {}, letters.slice(0, start).join(""), faulty, letters.slice(end).join(""));
}

/** @param {Desk} desk @param {string} label @param {string} key */
export function editor(desk, label, key) {
  const text = make("textarea", { name: key, ariaLabel: label, spellcheck: false, autocapitalize: "off" });
  // A copy of the text lies behind the box. It gives the box its height, and carries the numbers and the mark.
  const copy = make("div", { className: "copy", ariaHidden: "true" });
  const draw = whenNew((/** @type {{value: string, place: Fault["place"]}} */ { value, place }) => {
    if (text.value !== value) text.value = value;
    const lines = document.createDocumentFragment();
    text.value.split("\n").forEach((line, index) => lines.append(marked(line, index + 1 === place?.line ? place : null)));
    copy.replaceChildren(lines);
  });
  text.addEventListener("input", () => desk.change({ [key]: text.value }, key));
  text.addEventListener("keydown", ({ key: pressed }) => pressed === "Enter" && desk.pause());
  text.addEventListener("blur", () => desk.pause());
  desk.follow((state, { fault }) => draw({ value: state[key] ?? "", place: fault?.field === key ? fault.place : null }));
  return stack(make("div", { className: "editor" }, make("div", {}, copy, text)), complaint(desk, key, text));
}
