/** @import { View } from "../desk.js" */
import { complaint } from "../controls.js";
import { labelled, make, say, tip } from "../dom.js";
import { sizeMap } from "../map.js";
import { table } from "../table.js";

/** @type {View} */
export const check = {
  title: "Check",
  first: { view: "check" },
  sources: { "the certificate": "certificate" },
  controls(desk) {
    const [text, outcome] = [make("textarea", { name: "certificate", rows: 8, spellcheck: false }), make("p", { className: "live" })];
    text.addEventListener("input", () => desk.change({ certificate: text.value, name: "" }, "certificate"));
    desk.follow(({ certificate = "", name = "This certificate" }, { answer }) => {
      if (text.value !== certificate) text.value = certificate;
      say(outcome, !answer ? "" : answer.isComplete ? `${name} passes the check.` : `${name} leaves something open. All that it proves passes the check.`);
    });
    return [
      tip("A certificate holds a question and the proof of its answer. Drop one on this page or paste it here, and it is checked from nothing."),
      labelled("The certificate", text),
      complaint(desk, "certificate", text),
      outcome,
      sizeMap(desk),
      table(desk),
    ];
  },
};
