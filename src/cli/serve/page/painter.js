import { ButtonGrid, make } from "./controls.js";

/** A board whose cells are painted in or out: by a click, a drag, or the arrow keys and Space. */
export class Painter {
  /** The most rows or columns. */
  static LARGEST = 30;

  /** @param {string} label @param {() => void} painted */
  constructor(label, painted) {
    this.grid = new ButtonGrid("painter", label);
    this.painted = painted;
    /** What a drag paints. @type {boolean | undefined} */
    this.brush = undefined;
  }

  /** The rows, in `#` and `.`. */
  get drawing() {
    const marks = this.grid.buttons.map((cell) => (cell.ariaPressed === "true" ? "#" : ".")).join("");
    return marks.match(new RegExp(`.{${this.grid.columns}}`, "g")) ?? [];
  }

  /** @param {string[]} rows */
  set drawing(rows) {
    if (rows.join("/") === this.drawing.join("/")) return;
    const cells = rows.flatMap((marks, row) => [...marks].map((mark, column) => this.cell(row, column, mark === "#")));
    this.grid.fill(cells, rows[0]?.length ?? 1);
  }

  /** @param {number} row @param {number} column @param {boolean} present */
  cell(row, column, present) {
    const ariaLabel = `row ${row + 1}, column ${column + 1}`;
    const cell = make("button", { type: "button", ariaLabel, ariaPressed: `${present}` });
    /** @param {boolean} on */
    const paint = (on) => {
      if (cell.ariaPressed === `${on}`) return;
      cell.ariaPressed = `${on}`;
      this.painted();
    };
    cell.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      // A finger's events stay with the first cell unless they are let go.
      cell.releasePointerCapture(event.pointerId);
      paint((this.brush = cell.ariaPressed !== "true"));
      addEventListener("pointerup", () => (this.brush = undefined), { once: true });
    });
    cell.addEventListener("pointerenter", () => {
      if (this.brush !== undefined) paint(this.brush);
    });
    cell.addEventListener("click", ({ detail }) => {
      const isByKeyboard = detail === 0;
      if (isByKeyboard) paint(cell.ariaPressed !== "true");
    });
    return cell;
  }
}
