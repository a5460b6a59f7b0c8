/** @import { View } from "./controls.js" */
import { make } from "./controls.js";
import { gallery } from "./gallery.js";
import { Question } from "./question.js";
import { examples } from "./server.js";
import { game } from "./views/game.js";
import { moves } from "./views/moves.js";
import { reach } from "./views/reach.js";
import { slide } from "./views/slide.js";
import { tile } from "./views/tile.js";
import { tour } from "./views/tour.js";
import { wreath } from "./views/wreath.js";
import { workbench } from "./workbench.js";

/** @type {Record<string, {title: string, view: View}>} */
const FAMILIES = {
  tile: { title: "Tilings", view: tile },
  reach: { title: "Journeys", view: reach },
  tour: { title: "Tours", view: tour },
  slide: { title: "Sliding", view: slide },
  moves: { title: "Moves", view: moves },
  game: { title: "Games", view: game },
  wreath: { title: "Wreaths", view: wreath },
};

const main = document.querySelector("main");
let visit = new AbortController();

/**
 * A link to the first classic of a family, or to the gallery.
 * @param {string} name @param {string} title @param {string} current
 */
function link(name, title, current) {
  const first = examples.find(({ words }) => words[0] === name);
  const { hash } = new Question(first?.words ?? [], first?.files);
  return make("a", { href: hash, ariaCurrent: name === current ? "page" : null }, title);
}

/** Shows what the address holds. */
function open() {
  visit.abort();
  visit = new AbortController();
  const question = Question.from(location.hash);
  const name = Object.hasOwn(FAMILIES, question.get(0)) ? question.get(0) : "";
  const family = FAMILIES[name];
  const links = Object.entries(FAMILIES).map(([key, { title }]) => link(key, title, name));
  document.querySelector("nav")?.replaceChildren(link("", "Classics", name), ...links);
  document.title = `${family?.title ?? "Classics"} · impasse`;
  main?.replaceChildren(
    family ? workbench(family.title, family.view, question, visit.signal) : gallery(FAMILIES, visit.signal),
  );
}

addEventListener("hashchange", () => {
  open();
  main?.focus({ preventScroll: true });
  scrollTo(0, 0);
});
open();
