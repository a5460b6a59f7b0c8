// The question or its answer, as the library has set it out.
/** @import { Desk, News } from "./desk.js" */
/** @import { Probe } from "./protocol.js" */
import { make, say, whenNew } from "./dom.js";
import { addProbe } from "./probe.js";

/** The least size of a label on the screen, in pixels. A picture scrolls before its labels get smaller. */
const LEGIBLE = 9;
/** How long an answer may take, in milliseconds, before the question is shown without it. */
const PATIENCE = 300;

/** Fills an element with HTML from the library, which has escaped every text in it. @param {HTMLElement} element @param {string} html */
export function setOut(element, html) {
  element.innerHTML = html;
  for (const svg of element.querySelectorAll("svg")) {
    const least = svg.width.baseVal.value * Math.min(1, LEGIBLE / Number(svg.dataset.text ?? Infinity));
    svg.style.minWidth = `${least}px`;
    if (least > 280) svg.parentElement?.setAttribute("tabindex", "0");
  }
}

/** @param {Desk} desk */
export function result(desk) {
  const [note, trial, body] = [make("p", { className: "tip" }), make("div", { className: "trial" }), make("div")];
  const element = make("div", { className: "result" }, note, trial, body);
  const showBody = whenNew((/** @type {{html?: string, probes?: Probe[] | null}} */ { html = "", probes }) => {
    setOut(body, html);
    const figure = body.querySelector("figure");
    if (figure && probes?.length) addProbe(figure, probes);
  });
  const showTrial = whenNew((/** @type {NonNullable<News["answer"]>["trial"]} */ tried) => {
    setOut(trial, tried?.html ?? "");
    if (tried?.html) trial.prepend(make("h2", {}, tried.headline));
  });
  /** @param {News} news */
  const show = ({ answer, reading, earlier, fault }) => {
    showBody({ html: (answer ?? reading ?? earlier)?.html, probes: answer?.probes });
    showTrial(answer?.trial);
    const waiting = fault && !reading && !answer ? "The answer will be here once the question can be read." : "";
    say(note, earlier?.html ? "This is the question as it last could be read." : waiting);
    element.classList.toggle("stale", !answer && !reading);
  };
  let timer = 0;
  /** @type {News} */
  let last = {};
  desk.follow((_, news) => {
    element.ariaBusy = `${Boolean(news.work)}`;
    if (Boolean(news.work) === Boolean(last.work) && news.answer === last.answer && news.reading === last.reading && news.earlier === last.earlier) return;
    last = news;
    clearTimeout(timer);
    if (!news.work) return show(news);
    element.classList.toggle("stale", !news.answer);
    if (news.reading && !news.answer) timer = setTimeout(show, PATIENCE, news);
  });
  return element;
}
