// Shows the view that the address holds.
/** @import { State } from "./address.js" */
/** @import { View } from "./desk.js" */
import { addressOf, stateAt } from "./address.js";
import { Desk } from "./desk.js";
import { make } from "./dom.js";
import { takeFiles } from "./files.js";
import { gallery } from "./gallery.js";
import { Notebook } from "./notebook.js";
import { check } from "./views/check.js";
import { game } from "./views/game.js";
import { moves } from "./views/moves.js";
import { reach } from "./views/reach.js";
import { slide } from "./views/slide.js";
import { tile } from "./views/tile.js";
import { tour } from "./views/tour.js";
import { wreath } from "./views/wreath.js";
import { workbench } from "./workbench.js";

/** @type {Record<string, View>} */
const VIEWS = { tile, reach, tour, slide, moves, game, wreath, check };
const notebooks = new Map(Object.entries(VIEWS).map(([name, { first }]) => [name, new Notebook(first)]));

const main = document.querySelector("main");
const tabs = [["", "Classics"], ...Object.entries(VIEWS).map(([name, { title }]) => [name, title])].map(([name = "", title = ""]) => {
  const link = make("a", { href: name ? addressOf({ view: name }) : "#" }, title);
  document.querySelector("nav")?.append(link);
  return { name, link };
});
let visit = new AbortController();
/** @type {Desk | undefined} */
let desk;

/** A state that has nothing but its view stands for that view as it was left. @param {State} state */
function show(state) {
  visit.abort();
  visit = new AbortController();
  const notebook = notebooks.get(state.view ?? "");
  const view = notebook && VIEWS[state.view ?? ""];
  if (Object.keys(state).length > 1) notebook?.open(state);
  document.title = `${view?.title ?? "Classics"} · impasse`;
  desk = view && new Desk(view, notebook, visit.signal);
  main?.replaceChildren(desk ? workbench(desk) : gallery(VIEWS, visit.signal));
  for (const { name, link } of tabs) link.ariaCurrent = name === (view ? state.view : "") ? "page" : null;
}

/** @param {State} state */
function arrive(state) {
  show(state);
  main?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

addEventListener("hashchange", () => arrive(stateAt(location.hash)));
takeFiles(
  () => desk,
  (state) => {
    history.pushState(null, "", addressOf(state));
    arrive(state);
  },
);
show(stateAt(location.hash));
