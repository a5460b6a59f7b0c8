/** @import { Desk, View } from "./controls.js" */
/** @import { Question } from "./question.js" */
/** @import { Fault, Reply } from "./server.js" */
import { button, make, row, select } from "./controls.js";
import { addProbe } from "./probe.js";
import { ask, fetchForm } from "./server.js";

/** How long after a keystroke the question is asked, in milliseconds. */
const TYPING = 250;
const FORMS = { svg: "SVG", png: "PNG", tex: "TeX", html: "HTML", json: "JSON" };

/**
 * A family's controls beside the answer, which follows them until `left` is aborted.
 * @param {string} title @param {View} view @param {Question} question @param {AbortSignal} left
 */
export function workbench(title, view, question, left) {
  const result = make("div", { className: "result" });
  const status = make("p", { className: "unseen", role: "status" });
  const command = make("code");
  let asking = new AbortController();
  let timer = 0;

  const abandon = () => {
    clearTimeout(timer);
    asking.abort();
    result.ariaBusy = "true";
  };
  const changed = async () => {
    abandon();
    if (left.aborted) return;
    history.replaceState(null, "", question.hash);
    const { signal } = (asking = new AbortController());
    const reply = await ask(question, signal);
    if (signal.aborted) return;
    show(result, reply);
    result.ariaBusy = "false";
    command.textContent = reply.command ?? "";
    status.textContent = result.querySelector("h1, .question")?.textContent ?? "";
    answered?.(reply);
  };
  const typed = () => {
    abandon();
    timer = setTimeout(changed, TYPING);
  };

  const desk = { question, changed, typed };
  const { controls, answered } = view(desk);
  left.addEventListener("abort", abandon);
  changed();
  return make(
    "div",
    { className: `workbench ${question.get(0)}` },
    make("section", { className: "card controls", ariaLabel: "The puzzle" }, make("h2", {}, title), ...controls),
    make(
      "section",
      { className: "card", ariaLabel: "The answer" },
      toolbar(desk, (error) => show(result, { error })),
      status,
      result,
      make("p", { className: "command" }, "The same in a terminal", command),
    ),
  );
}

/** The server has escaped every text in its HTML. @param {HTMLElement} result @param {Reply} reply */
function show(result, { error, html = "", steps = "", probes }) {
  if (error) {
    const heading = make("h1", {}, error.message.replace(/^./, (first) => first.toUpperCase()));
    const details = error.html ? make("div", { innerHTML: error.html }) : make("pre", {}, error.text ?? error.help ?? "");
    result.replaceChildren(make("div", { className: "fault" }, heading, details));
    return;
  }
  result.innerHTML = html + steps;
  const figure = result.querySelector("figure");
  if (figure && probes?.length) addProbe(figure, probes);
}

/** @param {Desk} desk @param {(error: Fault) => void} failed */
function toolbar({ question, changed }, failed) {
  const levels = { all: "The whole answer", none: "The question only", h1: "One hint", h2: "Two hints", h3: "Three hints" };
  const hint = question.get("--hint");
  const level = question.words.includes("--question-only") ? "none" : (hint && `h${hint}`) || "all";
  const reveal = select("Show", levels, level, (value) => {
    question.toggle("--question-only", value === "none");
    question.set("--hint", value.replace(/\D/g, ""));
    changed();
  });

  /** @param {string} form */
  const download = async (form) => {
    const file = await fetchForm(question, form);
    if (!(file instanceof Blob)) return failed(file);
    const href = URL.createObjectURL(file);
    make("a", { href, download: `${question.get(0)}.${form}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  const downloads = Object.entries(FORMS).map(([form, name]) =>
    button(name, () => download(form), { ariaLabel: `Download ${name}` }),
  );
  const share = button("Copy link", async () => {
    const copied = navigator.clipboard.writeText(location.href);
    share.textContent = await copied.then(() => "Copied", () => "Copy the address bar");
    setTimeout(() => (share.textContent = "Copy link"), 2000);
  });
  const away = make("div", { className: "field" }, make("span", {}, "Take it away"), row(...downloads, share));
  return make("div", { className: "toolbar" }, reveal, away);
}
