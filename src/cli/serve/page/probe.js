/** @import { Probe } from "./server.js" */
import { arrow, button, make } from "./controls.js";

/**
 * Lets a piece be moved over the picture of a proof, and shows what the server says it covers there.
 * @param {HTMLElement} figure @param {Probe[]} probes
 */
export function addProbe(figure, probes) {
  const svg = figure.querySelector("svg");
  if (!svg?.dataset.grid) return;
  const [left = 0, top = 0, side = 1] = svg.dataset.grid.split(" ").map(Number);
  const poses = (probes.at(-1)?.pose ?? 0) + 1;
  const piece = document.createElementNS("http://www.w3.org/2000/svg", "path");
  piece.classList.add("probe");
  const covers = make("output", {}, "Point at the board, or use the arrow keys on it, to see what a piece covers.");
  let pose = 0;
  let centre = { row: 0, column: 0 };

  /** @param {Probe} probe */
  const middle = ({ cells }) => ({
    row: cells.reduce((sum, [row]) => sum + row, 0) / cells.length,
    column: cells.reduce((sum, [, column]) => sum + column, 0) / cells.length,
  });
  /** Shows the placement whose middle is nearest. @param {number} row @param {number} column */
  const show = (row, column) => {
    /** @param {Probe} probe */
    const away = (probe) => Math.hypot(middle(probe).row - row, middle(probe).column - column);
    const nearest = probes.filter((probe) => probe.pose === pose).reduce((a, b) => (away(b) < away(a) ? b : a));
    centre = middle(nearest);
    const squares = nearest.cells.map(([y, x]) => `M${left + x * side} ${top + y * side}h${side}v${side}h${-side}z`);
    piece.setAttribute("d", squares.join(""));
    covers.value = nearest.covers;
  };
  const turn = () => {
    pose = (pose + 1) % poses;
    show(centre.row, centre.column);
  };
  /** @param {PointerEvent} event */
  const follow = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    show((y - top) / side - 0.5, (x - left) / side - 0.5);
  };

  svg.append(piece);
  svg.tabIndex = 0;
  svg.addEventListener("pointermove", follow);
  svg.addEventListener("pointerdown", follow);
  svg.addEventListener("keydown", (event) => {
    const step = arrow(event.key);
    if (step) show(centre.row + step[0], centre.column + step[1]);
    else if (event.key === " ") turn();
    else return;
    event.preventDefault();
  });
  figure.append(make("figcaption", { className: "probing" }, button("Turn or change the piece", turn), covers));
}
