/** @import { Desk, View } from "../controls.js" */
import { button, checkbox, choice, field, labelled, make, row, tip } from "../controls.js";
import { Painter } from "../painter.js";

const NAMED = ["domino", "I3", "L3", "I4", "O4", "T4", "L4", "S4", "pentominoes"];
/** A size with three sides, or with a letter. */
const UNPAINTED = /^(\w+x\w+x\w+|[a-z]x\w+|\w+x[a-z])$/;
const BLANK = Array(5).fill(".....");

/** @type {View} */
export function tile(desk) {
  const isPainted = !desk.question.get("--grid") && !UNPAINTED.test(desk.question.get(1));
  const board = isPainted ? boardControls(desk) : { controls: [field(desk, "Board", 1)], show: () => {} };
  return {
    controls: [
      ...board.controls,
      ...pieceControls(desk),
      choice(desk, "Pieces may be", "--turns", { "": "turned and flipped", rotate: "turned only", fixed: "only as drawn" }),
      row(checkbox(desk, "Count the tilings", "--count"), checkbox(desk, "Leave one cell bare", "--leftover")),
      field(desk, "Try your own colouring", "--try", { placeholder: "ab/ba" }),
    ],
    answered: ({ puzzle }) => board.show(puzzle?.board),
  };
}

/** @param {Desk} desk */
function boardControls({ question, typed }) {
  /** @param {string[]} drawing */
  const use = (drawing) => {
    const isFull = !drawing.join("").includes(".");
    question.set(1, isFull ? `${drawing.length}x${drawing[0]?.length}` : drawing.join("/"));
    question.set("--remove");
    typed();
  };
  const painter = new Painter("The cells of the board", () => use(painter.drawing));
  const side = () => make("input", { type: "number", min: "1", max: `${Painter.LARGEST}`, value: "8", required: true });
  const [rows, columns] = [side(), side()];
  rows.oninput = columns.oninput = () => {
    if (!rows.checkValidity() || !columns.checkValidity()) return;
    painter.drawing = Array(rows.valueAsNumber).fill("#".repeat(columns.valueAsNumber));
    use(painter.drawing);
  };
  /** @param {string[] | undefined} drawing */
  const show = (drawing) => {
    if (!drawing) return;
    const size = [drawing.length, drawing[0]?.length ?? 0];
    painter.drawing = Math.max(...size) <= Painter.LARGEST ? drawing : [];
    [rows, columns].forEach((input, index) => input === document.activeElement || (input.value = `${size[index]}`));
  };
  const sizes = row(labelled("Rows", rows), labelled("Columns", columns));
  return { controls: [sizes, painter.grid.element, tip("Click or drag to take cells off the board.")], show };
}

/** @param {Desk} desk */
function pieceControls({ question, changed, typed }) {
  const list = make("input", { value: question.all("--piece").join(" "), placeholder: "domino", spellcheck: false });
  const pieces = () => list.value.split(/\s+/).filter(Boolean);
  /** @param {string[]} wanted */
  const use = (wanted) => {
    list.value = wanted.join(" ");
    question.set("--piece", ...wanted);
    mark();
    changed();
  };
  /** @param {string} name */
  const toggle = (name) => use(pieces().includes(name) ? pieces().filter((one) => one !== name) : [...pieces(), name]);
  const chips = NAMED.map((name) => button(name, () => toggle(name), { className: "chip" }));
  const mark = () => chips.forEach((chip) => (chip.ariaPressed = `${pieces().includes(chip.textContent ?? "")}`));
  list.oninput = () => {
    question.set("--piece", ...pieces());
    mark();
    typed();
  };
  mark();

  const painter = new Painter("The cells of a new piece", () => (add.disabled = !painter.drawing.join("").includes("#")));
  const addDrawn = () => {
    use([...pieces(), trimmed(painter.drawing).join("/")]);
    painter.drawing = BLANK;
    add.disabled = true;
  };
  const add = button("Add this piece", addDrawn, { disabled: true });
  painter.drawing = BLANK;
  const drawn = make("details", {}, make("summary", {}, "Paint a piece"), row(painter.grid.element, add));
  return [labelled("Pieces (T4:3 means exactly three)", list), row(...chips), drawn];
}

/** A drawing less its empty margins. @param {string[]} drawing */
function trimmed(drawing) {
  const filled = drawing.map((marks) => marks.includes("#"));
  const rows = drawing.slice(filled.indexOf(true), filled.lastIndexOf(true) + 1);
  const left = Math.min(...rows.map((marks) => `${marks}#`.indexOf("#")));
  const right = Math.max(...rows.map((marks) => marks.lastIndexOf("#")));
  return rows.map((marks) => marks.slice(left, right + 1));
}
