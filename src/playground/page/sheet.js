// A board or a piece as places to paint, read from the text that the state holds and written back to it.

/**
 * Places are numbered in reading order, layer after layer.
 * @typedef {object} Sheet
 * @property {string} grid `square`, `cube`, `hex` or `triangle`.
 * @property {number} layers
 * @property {number} rows
 * @property {number} columns
 * @property {boolean} firstIsUp Whether the top left triangle points up.
 * @property {number[]} holes In ascending order.
 */

/** The most places of an outline or a drawing. */
const MOST_DRAWN = 40_000;
/** The most holes that are listed by name beside a size. */
const MOST_NAMED = 12;

/** @param {string} grid @param {number[]} sides Its layers, rows and columns. @param {boolean} [firstIsUp] @returns {Sheet} */
export function fullSheet(grid, [layers = 1, rows = 1, columns = 1], firstIsUp = true) {
  return { grid, layers, rows, columns, firstIsUp, holes: [] };
}

/** @param {Sheet} sheet */
export function placesIn({ layers, rows, columns }) {
  return layers * rows * columns;
}

/** The layer, row and column of a place. @param {Sheet} sheet @param {number} place @returns {[number, number, number]} */
export function spotOf({ rows, columns }, place) {
  return [Math.floor(place / columns / rows), Math.floor(place / columns) % rows, place % columns];
}

/** @param {Sheet} sheet @param {number[]} spot */
function placeAt({ layers, rows, columns }, [layer = 0, row = 0, column = 0]) {
  const isInside = Math.min(layer, row, column) >= 0 && layer < layers && row < rows && column < columns;
  return isInside ? (layer * rows + row) * columns + column : undefined;
}

/** @param {Sheet} sheet @param {number} place */
export function pointsUp(sheet, place) {
  const [, row, column] = spotOf(sheet, place);
  return ((row + column) % 2 === 0) === sheet.firstIsUp;
}

/** @param {Sheet} sheet @param {Iterable<number>} holes @returns {Sheet} */
export function withHoles(sheet, holes) {
  return { ...sheet, holes: [...new Set(holes)].sort((one, other) => one - other) };
}

/** @param {Sheet} sheet @param {(layer: number, row: number, column: number) => boolean} isCell */
function cut(sheet, isCell) {
  if (placesIn(sheet) > MOST_DRAWN) return undefined;
  return withHoles(sheet, [...Array(placesIn(sheet)).keys()].filter((place) => !isCell(...spotOf(sheet, place))));
}

/** Another size, with the holes that it still has room for. @param {Sheet} sheet @param {number[]} sides */
export function resized(sheet, sides) {
  const full = fullSheet(sheet.grid, sides, sheet.firstIsUp);
  return withHoles(full, sheet.holes.flatMap((hole) => placeAt(full, spotOf(sheet, hole)) ?? []));
}

/** The name that an answer has for a place. @param {Sheet} sheet @param {number} place */
export function nameOf(sheet, place) {
  const [layer, row, column] = spotOf(sheet, place);
  if (sheet.grid === "square" && sheet.columns <= 26) return `${String.fromCharCode(97 + column)}${sheet.rows - row}`;
  return `${sheet.grid === "cube" ? `l${layer + 1}` : ""}r${row + 1}c${column + 1}`;
}

/** @param {Sheet} sheet @param {string} name */
export function placeNamed(sheet, name) {
  const [, layer = "1", row, column] = /^(?:l(\d+))?r(\d+)c(\d+)$/i.exec(name.trim()) ?? [];
  if (row) return placeAt(sheet, [layer, row, column].map((digits) => Number(digits) - 1));
  const [, down, across] = /^\[(\d+),\s*(\d+)\]$/.exec(name.trim()) ?? [];
  if (down) return placeAt(sheet, [0, Number(down), Number(across)]);
  const [, file, rank] = /^([a-z])(\d+)$/.exec(name.trim().toLowerCase()) ?? [];
  return file && sheet.grid === "square" ? placeAt(sheet, [0, sheet.rows - Number(rank), file.charCodeAt(0) - 97]) : undefined;
}

/** A size or an outline, as docs/grids.md has them. @param {string} text @param {string} grid */
function outlined(text, grid) {
  const [, kind = "size", numbers = ""] = /^(?:(triangle|hexagon):)?\s*(\d[\d\s,x×]*)$/.exec(text.toLowerCase()) ?? [];
  const sides = numbers.split(kind === "size" ? /[x×]/ : ",").map(Number);
  const [a = 0, b = a, c = a] = sides;
  if (!sides.every((side) => side > 0)) return undefined;
  /** @param {number} rows @param {number} columns @param {(row: number, column: number) => boolean} isCell @param {number} [tip] */
  const flat = (rows, columns, isCell, tip = 1) => cut(fullSheet(grid, [1, rows, columns], tip % 2 === 1), (_, row, column) => isCell(row, column));
  switch (`${grid} ${kind} ${sides.length}`) {
    case "cube size 3":
      return fullSheet(grid, sides);
    case "cube size 2":
    case "square size 2":
    case "hex size 2":
      return fullSheet(grid, [1, a, b]);
    case "hex triangle 1":
      return flat(a, a, (row, column) => column <= row);
    case "hex hexagon 1":
    case "hex hexagon 3":
      return flat(b + c - 1, a + c - 1, (row, column) => column - row > -b && column - row < a);
    case "triangle size 2":
      return flat(a, 2 * b + a - 1, (row, column) => column + row >= a - 1 && column + row < a - 1 + 2 * b, a);
    case "triangle triangle 1":
      return flat(a, 2 * a - 1, (row, column) => Math.abs(column - (a - 1)) <= row, a);
    case "triangle hexagon 1":
    case "triangle hexagon 3": {
      const inset = (/** @type {number} */ side, /** @type {number} */ row) => Math.max(side - 1 - row, row - side);
      return flat(b + c, 2 * a + b + c - 1, (row, column) => column >= inset(b, row) && column <= 2 * a + b + c - 2 - inset(c, row), b);
    }
    default:
      return undefined;
  }
}

/** @param {string} text @param {string} grid */
function drawnSheet(text, grid) {
  if (!(grid === "triangle" ? /^[AV./]+$/ : grid === "cube" ? /^[#./|]+$/ : /^[#./]+$/).test(text)) return undefined;
  const layers = text.split("|").map((layer) => layer.split("/"));
  const [rows, columns] = [layers[0]?.length ?? 0, layers[0]?.[0]?.length ?? 0];
  if (columns === 0 || layers.some((layer) => layer.length !== rows || layer.some((marks) => marks.length !== columns))) return undefined;
  const marks = layers.flat().join("");
  const first = Math.max(0, marks.search(/[AV]/));
  const firstIsUp = (marks[first] !== "V") === ((Math.floor(first / columns) + (first % columns)) % 2 === 0);
  return cut(fullSheet(grid, [layers.length, rows, columns], firstIsUp), (layer, row, column) => layers[layer]?.[row]?.[column] !== ".");
}

/** The sheet of a size, an outline or a drawing, less some named cells. @param {string} text @param {string} grid @param {string} [removed] */
export function readSheet(text, grid, removed = "") {
  const sheet = outlined(text.trim(), grid) ?? drawnSheet(text.trim(), grid);
  const names = removed.match(/\[[^\]]*\]|[^\s,;]+/g) ?? [];
  return sheet && withHoles(sheet, [...sheet.holes, ...names.flatMap((name) => placeNamed(sheet, name) ?? [])]);
}

/** Rows apart by `/`, and layers by `|`. @param {Sheet} sheet @param {(place: number) => string} mark @param {string} [between] */
export function written({ layers, rows, columns }, mark, between = "") {
  /** @param {number} length @param {string} joint @param {(index: number) => string} part */
  const joined = (length, joint, part) => Array.from({ length }, (_, index) => part(index)).join(joint);
  return joined(layers, "|", (layer) => joined(rows, "/", (row) => joined(columns, between, (column) => mark((layer * rows + row) * columns + column))));
}

/** @param {Sheet} sheet */
export function drawingOf(sheet) {
  const holes = new Set(sheet.holes);
  return written(sheet, (place) => (holes.has(place) ? "." : sheet.grid !== "triangle" ? "#" : pointsUp(sheet, place) ? "A" : "V"));
}

/** The drawing less its empty margins. @param {Sheet} sheet */
export function trimmedDrawing(sheet) {
  const layers = drawingOf(sheet).split("|").map((layer) => layer.split("/"));
  const spots = [...Array(placesIn(sheet)).keys()].filter((place) => !sheet.holes.includes(place)).map((place) => spotOf(sheet, place));
  /** @param {0 | 1 | 2} axis @returns {[number, number]} */
  const span = (axis) => [Math.min(...spots.map((spot) => spot[axis])), Math.max(...spots.map((spot) => spot[axis])) + 1];
  return layers.slice(...span(0)).map((rows) => rows.slice(...span(1)).map((marks) => marks.slice(...span(2))).join("/")).join("|");
}

/**
 * The texts that say a sheet most simply: a size or the outline `before`, less a few cells; or else a drawing.
 * @param {Sheet} sheet @param {string} [before]
 */
export function textsOf(sheet, before = "") {
  const { grid, layers, rows, columns } = sheet;
  const holes = new Set(sheet.holes);
  for (const board of [before.trim(), (grid === "cube" ? [layers, rows, columns] : [rows, columns]).join("x")]) {
    const base = outlined(board, grid);
    if (base?.rows !== rows || base.columns !== columns || base.layers !== layers || base.holes.some((hole) => !holes.has(hole))) continue;
    const outside = new Set(base.holes);
    const named = sheet.holes.filter((hole) => !outside.has(hole)).map((hole) => nameOf(sheet, hole));
    if (named.length <= MOST_NAMED || placesIn(sheet) > MOST_DRAWN) return { board, remove: named.sort().join(",") };
  }
  return { board: drawingOf(sheet), remove: "" };
}
