import { make } from "./controls.js";
import { Question } from "./question.js";
import { ask, examples } from "./server.js";

/** The picture of each classic that has been fetched. @type {Map<string, Element>} */
const pictures = new Map();

/**
 * The classics as cards. Their pictures come one after another, until `left` is aborted.
 * @param {Record<string, {title: string}>} families @param {AbortSignal} left
 */
export function gallery(families, left) {
  let drawn = Promise.resolve();
  const cards = examples.map(({ name, about, words, files }) => {
    const question = new Question(words, files);
    const frame = make("div", { className: "thumbnail", ariaHidden: "true" });
    drawn = drawn.then(async () => {
      const picture = pictures.get(name) ?? (await draw(question, left));
      if (!picture) return;
      pictures.set(name, picture);
      frame.append(picture);
    });
    const family = make("small", {}, families[question.get(0)]?.title ?? "");
    return make("li", {}, make("a", { className: "card", href: question.hash }, frame, family, about));
  });
  return make(
    "div",
    { className: "gallery" },
    make("h1", {}, "Solve a puzzle, or find the reason that it cannot be solved."),
    make("p", {}, "Pick a classic and change it. Every answer comes with a proof that has been checked."),
    make("ul", {}, ...cards),
  );
}

/** @param {Question} question @param {AbortSignal} left */
async function draw(question, left) {
  const { html = "" } = await ask(question, left);
  return make("div", { innerHTML: html }).querySelector("svg");
}
