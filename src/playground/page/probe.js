// A piece to move over the picture of a proof, with what it covers there.
/** @import { Probe } from "./protocol.js" */
import { button, drawn, make } from "./dom.js";
import { arrow } from "./grid.js";

/** @param {HTMLElement} figure @param {Probe[]} probes */
export function addProbe(figure, probes) {
  const svg = figure.querySelector("svg");
  if (!svg?.dataset.grid) return;
  const [left = 0, top = 0, side = 1] = svg.dataset.grid.split(" ").map(Number);
  const placements = probes.map((probe) => {
    const mean = (/** @type {0 | 1} */ axis) => probe.cells.reduce((sum, cell) => sum + cell[axis], 0) / probe.cells.length;
    return { ...probe, row: mean(0), column: mean(1) };
  });
  const poses = (probes.at(-1)?.pose ?? 0) + 1;
  const piece = drawn("path", { class: "probe" });
  const covers = make("output", {}, "Point at the board, or use the arrow keys on it, to see what a piece covers.");
  let pose = 0;
  /** Where the piece is wanted. A turn leaves this as it is, so a whole round of turns brings the piece back. */
  let aim = { row: 0, column: 0 };
  /** @type {typeof placements[number] | undefined} */
  let shown;

  /** Shows the placement of this pose that costs least, unless all cost without end. @param {(down: number, right: number) => number} cost @param {typeof aim} from */
  const show = (cost, from) => {
    const costs = placements.map((one) => (one.pose === pose ? cost(one.row - from.row, one.column - from.column) : Infinity));
    const least = Math.min(...costs);
    if (least < Infinity) shown = placements[costs.indexOf(least)];
    piece.setAttribute("d", shown?.cells.map(([y, x]) => `M${left + x * side} ${top + y * side}h${side}v${side}h${-side}z`).join("") ?? "");
    covers.value = shown?.covers ?? "";
  };
  /** Goes to the next place that way where the piece fits, across any hole. @param {[number, number]} way */
  const step = ([down, right]) => {
    /** @param {number} rows @param {number} columns */
    const cost = (rows, columns) => {
      const [ahead, aside] = [rows * down + columns * right, Math.abs(rows * right + columns * down)];
      return ahead > 0.01 ? ahead + 1000 * aside : Infinity;
    };
    show(shown ? cost : Math.hypot, shown ?? aim);
    aim = shown ?? aim;
  };
  const turn = () => {
    pose = shown ? (pose + 1) % poses : pose;
    show(Math.hypot, aim);
  };
  /** @param {PointerEvent} event */
  const follow = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    aim = { row: (y - top) / side - 0.5, column: (x - left) / side - 0.5 };
    show(Math.hypot, aim);
  };

  svg.append(piece);
  svg.tabIndex = 0;
  svg.addEventListener("pointermove", follow);
  svg.addEventListener("pointerdown", follow);
  svg.addEventListener("keydown", (event) => {
    const way = arrow(event.key);
    if (way) step(way);
    else if (event.key === " ") turn();
    else return;
    event.preventDefault();
  });
  figure.append(make("figcaption", { className: "probing" }, button("Turn or change the piece", turn), covers));
}
