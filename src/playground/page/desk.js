// One open view: its state, and what has been heard of that state so far.
/** @import { State } from "./address.js" */
/** @import { Notebook } from "./notebook.js" */
/** @import { Answer, Fault, Reading, Wanted } from "./protocol.js" */
import { changed, showAddress } from "./address.js";
import { answer, faultOf, read, spelt } from "./client.js";
import { fileName, wantedBy } from "./question.js";

/**
 * @typedef {object} View
 * @property {string} title
 * @property {State} first The state that it has before anything is changed.
 * @property {Record<string, string>} sources The key of the state, for each of the library's names for a text.
 * @property {(desk: Desk) => Node[]} controls
 */

/**
 * What is known of the present question, and of no earlier one.
 * @typedef {object} News
 * @property {Reading} [reading]
 * @property {Answer} [answer]
 * @property {Fault} [fault]
 * @property {Reading} [earlier] If the question cannot be read, the last that could.
 * @property {{since: number, task: string}} [work] What is still being done.
 */

/** How long after a keystroke the question is asked, in milliseconds. */
const TYPING = 250;
/** The keys that do not change the puzzle, so that a game or a chosen case outlasts them. */
const INCIDENTAL = ["show", "seconds", "side", "played", "brush", "repeat", "sketch", "lifted", "name"];
/** @type {Fault} */
const STOPPED = { message: "you stopped the work", isPassing: true };

export class Desk {
  /** @param {View} view @param {Notebook} notebook @param {AbortSignal} left Is aborted when the view is closed. */
  constructor(view, notebook, left) {
    this.view = view;
    this.notebook = notebook;
    this.left = left;
    /** @type {News} */
    this.news = {};
    /** @type {((state: State, news: News) => void)[]} */
    this.followers = [];
    this.asking = new AbortController();
    /** What was last asked, and its subject, as JSON. */
    this.asked = { all: "", subject: "" };
    left.addEventListener("abort", () => this.asking.abort());
  }

  get state() {
    return this.notebook.state;
  }

  /** Calls `draw` whenever the state or the news change. @param {(state: State, news: News) => void} draw */
  follow(draw) {
    this.followers.push(draw);
  }

  /** @param {State} changes @param {string} [typing] Names a run of keystrokes or of strokes, which is undone as one. */
  change(changes, typing = "") {
    const keys = Object.keys(changes).filter((key) => (changes[key] ?? "") !== (this.state[key] ?? "") && !INCIDENTAL.includes(key));
    /** @type {State} */
    const outdated = keys.length === 0 ? {} : keys.includes("at") ? { played: "" } : { played: "", at: "" };
    this.notebook.write(changed(this.state, { ...outdated, ...changes }), typing);
    this.refresh(typing ? TYPING : 0);
  }

  /** Puts another puzzle in place of this one. @param {State} state */
  replace(state) {
    this.notebook.open(state);
    this.refresh();
  }

  /** Ends a run of keystrokes. */
  pause() {
    this.notebook.typing = "";
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    this.notebook[way]();
    this.refresh();
  }

  stop() {
    this.asking.abort();
    this.tell({ reading: this.news.reading, fault: STOPPED });
  }

  retry() {
    this.asked.all = "";
    this.refresh();
  }

  /** Draws the state, and asks its question unless that has been done. @param {number} [delay] */
  refresh(delay = 0) {
    if (this.left.aborted) return;
    showAddress(this.state);
    const asked = this.keys();
    if (asked.all === this.asked.all) return this.tell(this.news);
    const kept = asked.subject === this.asked.subject ? { reading: this.news.reading, answer: this.news.answer } : {};
    this.asked = asked;
    this.asking.abort();
    const { signal } = (this.asking = new AbortController());
    this.tell({ ...kept, work: { since: performance.now(), task: "" } });
    setTimeout(async () => {
      try {
        if (!signal.aborted) await this.ask(signal);
      } catch (error) {
        if (!signal.aborted) await this.refuse(faultOf(error), signal);
      }
    }, delay);
  }

  keys() {
    try {
      const wanted = wantedBy(this.state);
      return { all: spelt(wanted), subject: spelt(wanted.subject) };
    } catch (error) {
      const all = faultOf(error).message + JSON.stringify(this.state);
      return { all, subject: all };
    }
  }

  /** @param {News} news */
  tell(news) {
    this.news = news;
    for (const draw of this.followers) draw(this.state, news);
  }

  /** @param {AbortSignal} signal */
  async ask(signal) {
    const [wanted, since] = [wantedBy(this.state), performance.now()];
    /** @param {string} task */
    const progress = (task) => signal.aborted || this.tell({ ...this.news, work: { since, task } });
    if (this.state.view === "check" && !this.state.certificate) return this.tell({});
    const reading = "question" in wanted.subject ? await read(wanted, { signal, progress }) : {};
    if (signal.aborted) return;
    this.notebook.readable = this.state;
    this.notebook.store();
    if (!needsSolving(wanted, this.state, reading)) return this.tell({ reading });
    this.tell({ ...this.news, reading, work: { since, task: "" } });
    const found = await answer(wanted, { signal, progress });
    if (signal.aborted) return;
    if (found.table) this.record(found.table);
    this.tell({ reading, answer: found, fault: found.unbuilt && { ...found.unbuilt, field: "at" } });
  }

  /** Puts the opponent's reply in the state, and takes a refused move out. @param {{side: string, moves: string[]}} table */
  record({ side, moves }) {
    if (moves.length === 0 && !this.state.played) return;
    this.notebook.amend(changed(this.state, { side, played: moves.join("\n") }));
    this.asked = this.keys();
    showAddress(this.state);
  }

  /** @param {Fault} refusal @param {AbortSignal} signal */
  async refuse(refusal, signal) {
    const { sources } = this.view;
    const source = refusal.source === fileName(this.state) ? "the file" : (refusal.source ?? "");
    const fault = { field: Object.hasOwn(sources, source) ? sources[source] : undefined, ...refusal };
    const [{ reading }, { readable }] = [this.news, this.notebook];
    const earlier = !reading && readable ? await read(wantedBy(readable), { signal }).catch(() => undefined) : undefined;
    if (!signal.aborted) this.tell({ reading, fault, earlier });
  }
}

/** The question alone needs no solving, unless there is something to judge, to play or to build. @param {Wanted} wanted @param {State} state @param {Reading} reading */
function needsSolving({ hints, subject }, state, { isGame }) {
  return hints !== 0 || "certificate" in subject || Boolean(isGame || state.try || state.at);
}
