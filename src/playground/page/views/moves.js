/** @import { Desk, View } from "../desk.js" */
import { examples, faultOf } from "../client.js";
import { checkbox, field, rare, when } from "../controls.js";
import { button, labelled, make, row, save } from "../dom.js";
import { editor } from "../editor.js";
import { languageSummary } from "../language.js";
import { sizeMap } from "../map.js";
import { fileName, stateOf } from "../question.js";
import { table } from "../table.js";

const BLANK = `# A frog jumps 6 forwards or 4 back. Can it get from 0 to 9?
int frog = 0
move frog += 6
move frog -= 4
goal frog = 9
`;

/** @param {Desk} desk */
function examplePicker(desk) {
  const list = make("select", { name: "example" }, new Option("Choose one…", ""));
  const offer = async () => {
    const puzzles = (await examples()).filter(({ question }) => question.family === "moves");
    list.append(...puzzles.map(({ name, about }) => new Option(about, name)));
    list.addEventListener("change", () => {
      const chosen = puzzles.find(({ name }) => name === list.value);
      if (chosen) desk.replace(stateOf(chosen.question));
    });
    desk.follow((state) => (list.value = puzzles.find(({ question }) => stateOf(question).puzzle === state.puzzle)?.name ?? ""));
    desk.tell(desk.news);
  };
  // If the solver cannot be reached, the answer says so.
  offer().catch(faultOf);
  return labelled("Examples", list);
}

/** @type {View} */
export const moves = {
  title: "Moves",
  first: { view: "moves", puzzle: BLANK },
  sources: { "the file": "puzzle", "the formula": "try", "the moves": "after", "the arrangement": "verify" },
  controls: (desk) => [
    row(
      examplePicker(desk),
      button("New", () => desk.replace(moves.first)),
      button("Save", () => save(new Blob([desk.state.puzzle ?? ""]), fileName(desk.state))),
    ),
    editor(desk, "The puzzle's text", "puzzle"),
    languageSummary(),
    sizeMap(desk),
    table(desk),
    field(desk, "Parameters: other values, or n>=4 for all from 4 on", "set", { placeholder: "n=7" }),
    field(desk, "Try your own invariant, or the losing positions of a game", "try", { placeholder: "(red - green) mod 3" }),
    when(desk, (state) => state.verify || /=\s*any\b/.test(state.puzzle ?? ""), field(desk, "Check an arrangement of your own", "verify", { placeholder: "1 0 / 0 1" })),
    row(checkbox(desk, "Find a shortest solution", "shortest"), checkbox(desk, "List a game's winning moves", "openings")),
    ...rare(desk, { after: "Begin after these moves", method: "Method" }),
  ],
};
