// The classics, each with the picture of its question.
/** @import { View } from "./desk.js" */
/** @import { State } from "./address.js" */
import { addressOf } from "./address.js";
import { examples, faultOf, read } from "./client.js";
import { worded } from "./controls.js";
import { make } from "./dom.js";
import { stateOf, wantedBy } from "./question.js";

/** The picture of each classic that has been drawn. @type {Map<string, Element[]>} */
const pictures = new Map();

/** The board and a piece; or the first lines, where the question has no picture. @param {State} state @param {AbortSignal} signal */
async function draw(state, signal) {
  const { html = "" } = await read(wantedBy(state), { signal });
  const lines = (state.puzzle ?? state.n ?? "").split("\n").filter((line) => !line.startsWith("#"));
  const [first, ...others] = make("div", { innerHTML: html }).querySelectorAll("svg");
  const piece = state.view === "tile" && first?.dataset.grid ? others.slice(0, 1) : [];
  return first ? [first, ...piece] : [make("pre", {}, lines.join("\n"))];
}

/** @param {HTMLElement} list @param {Record<string, View>} views @param {AbortSignal} left */
async function fill(list, views, left) {
  const cards = (await examples()).map(({ name, about, question }) => {
    const [state, frame] = [stateOf(question), make("div", { className: "thumbnail", ariaHidden: "true" })];
    const family = make("small", {}, views[question.family]?.title ?? "");
    list.append(make("li", {}, make("a", { className: "card", href: addressOf(state), id: `classic-${name}` }, frame, family, about)));
    return { name, state, frame };
  });
  for (const { name, state, frame } of cards) {
    const picture = pictures.get(name) ?? (await draw(state, left));
    pictures.set(name, picture);
    frame.append(...picture);
  }
}

/** The pictures come one after another, until `left` is aborted. @param {Record<string, View>} views @param {AbortSignal} left */
export function gallery(views, left) {
  const [list, note] = [make("ul", { ariaBusy: "true" }), make("p", { className: "complaint", role: "alert" })];
  fill(list, views, left)
    .catch((error) => left.aborted || note.append(worded(faultOf(error))))
    .finally(() => (list.ariaBusy = "false"));
  return make(
    "div",
    { className: "gallery" },
    make("h1", {}, "Solve a puzzle, or find the reason that it cannot be solved."),
    make("p", {}, "Pick a classic and change it, or drop a file here. Every answer comes with a proof that has been checked."),
    note,
    list,
  );
}
