/** @import { View } from "../controls.js" */
/** @import { Fault } from "../server.js" */
import { checkbox, field, make, tip } from "../controls.js";

/** @type {View} */
export function moves(desk) {
  const { question, typed } = desk;
  const name = question.get(1) || "my.puzzle";
  const text = make("textarea", { value: question.files[name] ?? "", spellcheck: false, autocapitalize: "off" });
  text.ariaLabel = "The puzzle's text";
  // A copy of the text lies behind the box. It gives the box its height, and carries the mark of an error.
  const copy = make("pre", { ariaHidden: "true" });
  const complaint = make("output", { className: "complaint" });

  /** @param {Fault} [error] */
  const mark = (error) => {
    const place = error?.text?.startsWith(`${name},`) ? error.place : null;
    text.ariaInvalid = `${Boolean(place)}`;
    complaint.value = place ? `Line ${place.line}: ${error?.message}` : "";
    const lines = text.value.split("\n").flatMap((line, index) => {
      if (index + 1 !== place?.line) return [`${line}\n`];
      const [letters, start] = [[...line], place.column - 1];
      const end = start + Math.max(1, place.length);
      const faulty = make("mark", {}, letters.slice(start, end).join("") || " ");
      return [letters.slice(0, start).join(""), faulty, `${letters.slice(end).join("")}\n`];
    });
    copy.replaceChildren(...lines);
  };
  text.oninput = () => {
    question.set(1, name);
    question.files[name] = text.value;
    mark();
    typed();
  };
  mark();

  return {
    controls: [
      tip("Say what there is, the moves, and the goal: one statement a line."),
      make("div", { className: "editor" }, copy, text),
      complaint,
      field(desk, "Other values for its parameters", "--set", { placeholder: "n=7" }),
      field(desk, "Try your own invariant", "--try", { placeholder: "(red - green) mod 3" }),
      checkbox(desk, "Find a shortest solution", "--shortest"),
    ],
    answered: ({ error }) => mark(error),
  };
}
