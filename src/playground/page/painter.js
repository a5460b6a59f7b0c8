// A sheet of squares, hexagons, triangles or layers, drawn so that its places can be pressed.
/** @import { Sheet } from "./sheet.js" */
import { drawn, make, whenNew } from "./dom.js";
import { Roving } from "./grid.js";
import { nameOf, placesIn, pointsUp, spotOf } from "./sheet.js";

/** The height of a triangle whose side is 1. */
const HEIGHT = Math.sqrt(3) / 2;
/** The most places that can be painted, and the most in a row or a column. */
const [MOST_PLACES, MOST_IN_LINE] = [1600, 50];

/** @typedef {[number, number]} Point */
/** What a place shows: a letter, the number of a colour, and the same in words. @typedef {{label?: string, colour?: number, said?: string}} Look */

/** @param {Sheet} sheet @param {number} place @returns {Point[]} */
function cornersOf(sheet, place) {
  const [, row, column] = spotOf(sheet, place);
  if (sheet.grid === "triangle") {
    const [tip, base] = pointsUp(sheet, place) ? [row, row + 1] : [row + 1, row];
    return [[0.7 * column, 1.4 * HEIGHT * tip], [0.7 * (column + 1), 1.4 * HEIGHT * base], [0.7 * (column - 1), 1.4 * HEIGHT * base]];
  }
  /** @type {Point[]} */
  const hexagon = [[0, -2], [0.5, -1], [0.5, 1], [0, 2], [-0.5, 1], [-0.5, -1]];
  if (sheet.grid === "hex") return hexagon.map(([across, down]) => [column - row / 2 + across, HEIGHT * (row + down / 3)]);
  return [[column, row], [column + 1, row], [column + 1, row + 1], [column, row + 1]];
}

/** An `svg` just around some places. @param {Sheet} sheet @param {number[]} places @param {Node[]} children */
function framed(sheet, places, children) {
  const corners = places.flatMap((place) => cornersOf(sheet, place));
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs) - 0.1, Math.min(...ys) - 0.1];
  const [width, height] = [Math.max(...xs) + 0.1 - left, Math.max(...ys) + 0.1 - top];
  const svg = drawn("svg", { viewBox: [left, top, width, height].join(" ") }, ...children);
  svg.style.setProperty("--across", `${width}`);
  svg.style.setProperty("--down", `${height}`);
  return svg;
}

/** A small picture of a piece, with a deeper shade where its layers overlap. @param {Sheet} sheet */
export function icon(sheet) {
  const cells = [...Array(placesIn(sheet)).keys()].filter((place) => !sheet.holes.includes(place));
  if (cells.length === 0) return "";
  const svg = framed(sheet, cells, cells.map((place) => drawn("polygon", { points: cornersOf(sheet, place).join(" ") })));
  svg.classList.add("icon");
  svg.ariaHidden = "true";
  return svg;
}

/** @param {Sheet | undefined} sheet @returns {sheet is Sheet} */
export function isPaintable(sheet) {
  return sheet !== undefined && placesIn(sheet) <= MOST_PLACES && Math.max(sheet.rows, sheet.columns) <= MOST_IN_LINE;
}

/** A mouse paints by dragging. A finger paints by tapping, so that a swipe still scrolls. */
export class Painter {
  /**
   * @param {string} label
   * @param {(place: number) => ((place: number) => void) | undefined} press Gives what to do at the places that a drag goes on to.
   */
  constructor(label, press) {
    this.element = make("div", { className: "painter", role: "group", ariaLabel: label });
    this.roving = new Roving(this.element);
    this.layOut = whenNew((/** @type {Sheet} */ sheet) => this.build(sheet));
    /** @type {((place: number) => void) | undefined} */
    let drag;
    let isMouse = false;
    /** @param {string} type @param {(place: number, event: PointerEvent & KeyboardEvent) => void} handle */
    const on = (type, handle) =>
      this.element.addEventListener(type, (event) => {
        const place = this.roving.items.findIndex((cell) => event.target instanceof Node && cell.contains(event.target));
        if (place >= 0) handle(place, /** @type {PointerEvent & KeyboardEvent} */ (event));
      });
    on("pointerdown", (place, { pointerType, button }) => {
      isMouse = pointerType === "mouse";
      if (!isMouse || button !== 0) return;
      drag = press(place);
      addEventListener("pointerup", () => (drag = undefined), { once: true });
    });
    on("pointerover", (place) => drag?.(place));
    on("click", (place, { detail }) => (isMouse && detail > 0) || press(place));
    on("keydown", (place, event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      press(place);
    });
  }

  /** @param {Sheet} sheet @param {(place: number) => Look} [look] */
  draw(sheet, look = () => ({})) {
    this.layOut({ ...sheet, holes: [] });
    const holes = new Set(sheet.holes);
    this.roving.items.forEach((cell, place) => {
      const { label = "", colour, said } = holes.has(place) ? {} : look(place);
      cell.ariaChecked = `${!holes.has(place)}`;
      cell.ariaLabel = nameOf(sheet, place) + (said ? `, ${said}` : "");
      cell.dataset.colour = colour === undefined ? "" : `${colour % 6}`;
      if (cell.lastChild) cell.lastChild.textContent = label;
    });
  }

  /** @param {Sheet} sheet */
  build(sheet) {
    const places = [...Array(placesIn(sheet)).keys()];
    const cells = places.map((place) => {
      const corners = cornersOf(sheet, place);
      const [x = 0, y = 0] = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + (corner[axis] ?? 0), 0) / corners.length);
      const text = drawn("text", { transform: `translate(${x} ${y}) scale(0.03)` });
      return drawn("g", { role: "checkbox" }, drawn("polygon", { points: corners.join(" ") }), text);
    });
    const size = sheet.rows * sheet.columns;
    const layers = Array.from({ length: sheet.layers }, (_, layer) => {
      const svg = framed(sheet, places.slice(0, size), cells.slice(layer * size, (layer + 1) * size));
      return sheet.grid === "cube" ? make("div", { className: "layer" }, `Layer ${layer + 1}`, svg) : svg;
    });
    this.roving.fill(cells, sheet.columns, layers);
  }
}
