// The bar that stays in sight: the verdict, a fault, the state of a game or the work under way, with Undo and Redo.
/** @import { Desk, News } from "./desk.js" */
import { worded } from "./controls.js";
import { button, capital, make, say } from "./dom.js";
import { gameStatus } from "./table.js";

/** How long work goes on, in milliseconds, before it can be stopped. */
const LONG = 1000;

/** A word, the class of its colour, and a sentence. @param {News} news @param {boolean} isPlaying @returns {[string, string, string]} */
function summary({ work, fault, answer, reading }, isPlaying) {
  if (work) return ["Working", "unknown", work.task ? `${capital(work.task)}…` : ""];
  if (fault) return ["No answer", "impossible", worded(fault)];
  const { table, trial, verdict } = answer ?? {};
  if (table && (isPlaying || !verdict)) return [table.end ? "Game over" : "Playing", "first", gameStatus(table)];
  if (trial && (!trial.proves || !verdict)) return [trial.proves ? "A proof" : "No proof", trial.proves ? "possible" : "unknown", trial.headline];
  if (!verdict) return reading ? ["Held back", "unknown", "The answer is not shown."] : ["", "", ""];
  const limit = answer?.isComplete ? "" : " Not all was settled within the limits of time and size.";
  return [capital(verdict.word), verdict.word, `${trial ? `${trial.headline} ` : ""}${verdict.headline}${limit}`];
}

/** @param {Desk} desk @param {HTMLElement} answerCard */
export function statusBar(desk, answerCard) {
  const [word, sentence, clock] = [make("span"), make("span"), make("span", { className: "clock" })];
  const stop = button("Stop", () => desk.stop());
  const [undo, redo] = [button("Undo", () => desk.travel("undo")), button("Redo", () => desk.travel("redo"))];
  const jump = button("", () => (isAnswerUp() ? scrollTo(0, 0) : answerCard.scrollIntoView()), { className: "jump" });
  const isAnswerUp = () => scrollY > 0 && answerCard.getBoundingClientRect().top < innerHeight / 2;

  const tick = () => {
    const spent = performance.now() - (desk.news.work?.since ?? Infinity);
    stop.hidden = clock.hidden = spent < LONG;
    say(clock, `${Math.floor(Math.max(0, spent) / 1000)} s`);
    say(jump, isAnswerUp() ? "Puzzle ↑" : "Answer ↓");
  };
  const ticking = setInterval(tick, 250);
  desk.left.addEventListener("abort", () => clearInterval(ticking));
  desk.follow((state, news) => {
    const [said, colour, text] = summary(news, Boolean(state.played || news.answer?.table?.refusal));
    word.className = said ? `verdict ${colour}` : "";
    say(word, said);
    say(sentence, text);
    undo.ariaDisabled = `${desk.notebook.past.length === 0}`;
    redo.ariaDisabled = `${desk.notebook.future.length === 0}`;
    tick();
  });

  /** @param {KeyboardEvent} event */
  const shortcut = (event) => {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    const isInText = event.target instanceof Element && event.target.matches("textarea, input:not([type])");
    if (isInText || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    desk.travel(key === "y" || event.shiftKey ? "redo" : "undo");
  };
  addEventListener("keydown", shortcut, { signal: desk.left });

  const status = make("p", { className: "status", role: "status" }, word, " ", sentence);
  const buttons = make("div", { className: "row" }, clock, stop, undo, redo, jump);
  return make("div", { className: "bar" }, make("h1", {}, desk.view.title), status, buttons);
}
