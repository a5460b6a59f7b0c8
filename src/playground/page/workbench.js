// A view's controls beside its answer.
/** @import { Desk } from "./desk.js" */
import { choice, select, worded } from "./controls.js";
import { button, make, row, say } from "./dom.js";
import { USUAL_SECONDS } from "./question.js";
import { result } from "./result.js";
import { statusBar } from "./status.js";
import { command, downloads } from "./takeaway.js";

const LEVELS = { "": "The whole answer", question: "The question only", 1: "One hint", 2: "Two hints", 3: "Three hints" };
const LIMITS = { "": `${USUAL_SECONDS} seconds`, 60: "1 minute", 600: "10 minutes" };

/** The faults that no control in sight has a place for. @param {Desk} desk @param {HTMLElement} controls */
function otherFaults(desk, controls) {
  const note = make("p", { className: "complaint" });
  const again = row(button("Try again", () => desk.retry()));
  desk.follow((_, { fault }) => {
    const isTold = [...controls.querySelectorAll(".complaint:not(:empty)")].some((one) => !one.closest("[hidden]"));
    say(note, fault && !isTold ? worded(fault) : "");
    again.hidden = !fault?.isPassing;
  });
  return [note, again];
}

/** @param {Desk} desk */
export function workbench(desk) {
  const controls = make("section", { className: "card stack", ariaLabel: "The puzzle" }, ...desk.view.controls(desk));
  const limit = select(desk, "Time limit", LIMITS, (state) => state.seconds ?? "", (seconds) => desk.change({ seconds }));
  const toolbar = make("div", { className: "toolbar" }, row(choice(desk, "Show", "show", LEVELS), limit), downloads(desk));
  const answer = make("section", { className: "card stack", ariaLabel: "The answer" }, toolbar, ...otherFaults(desk, controls), result(desk), command(desk));
  const element = make("div", { className: `workbench of-${desk.state.view}` }, statusBar(desk, answer), controls, answer);
  desk.refresh();
  return element;
}
