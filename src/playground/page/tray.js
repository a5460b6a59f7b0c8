// The positions of a sliding puzzle.

/** The tiles in reading order, with 0 for the blank. @typedef {{tiles: number[], columns: number}} Position */

/** Rows apart by `/`, or a flat list. One tile may be left out at the end, as the blank. @param {string} text @param {string} [size] @returns {Position | undefined} */
export function readPosition(text, size = "") {
  const rows = text.split("/").map((line) => line.split(/[\s,]+/).filter(Boolean).map((tile) => (/^[_.x*-]$/i.test(tile) ? 0 : Number(tile))));
  const tiles = rows.flat().includes(0) ? rows.flat() : [...rows.flat(), 0];
  const columns = rows.length > 1 ? (rows[0]?.length ?? 0) : Number(size.split("x")[1] ?? Math.sqrt(tiles.length));
  const isWhole = tiles.toSorted((one, other) => one - other).every((tile, place) => tile === place);
  const isEven = rows.slice(0, -1).every((line) => line.length === columns) && tiles.length % columns === 0;
  return isWhole && isEven && Number.isInteger(columns) && tiles.length > 1 ? { tiles, columns } : undefined;
}

/** @param {Position} position */
export function textOf({ tiles, columns }) {
  return tiles.map((tile, place) => (place % columns ? "," : "/") + tile).join("").slice(1) + (tiles.length === columns ? "/" : "");
}

/** The position that a goal names at some size. @param {string} goal @param {number} rows @param {number} columns @returns {Position} */
export function goalPosition(goal, rows, columns) {
  const [own, places] = [readPosition(goal), [...Array(rows * columns).keys()]];
  if (own?.columns === columns && own.tiles.length === places.length) return own;
  if (goal === "blank-first") return { tiles: places, columns };
  const order = goal === "snail" ? spiral(Array.from({ length: rows }, (_, row) => places.slice(row * columns, (row + 1) * columns))) : places;
  return { tiles: places.map((place) => (order.indexOf(place) + 1) % places.length), columns };
}

/** The top row, and then the spiral of the rest turned to the left. @param {number[][]} lines @returns {number[]} */
function spiral([top, ...below]) {
  return top ? [...top, ...spiral((below[0] ?? []).map((_, column) => below.map((line) => line[column] ?? 0)).reverse())] : [];
}

/** @param {Position} position @param {number} one @param {number} other @returns {Position} */
export function swapped({ tiles, columns }, one, other) {
  return { tiles: tiles.with(one, tiles[other] ?? 0).with(other, tiles[one] ?? 0), columns };
}

/** The places whose tiles can slide. @param {Position} position */
export function besideBlank({ tiles, columns }) {
  const blank = tiles.indexOf(0);
  const sides = [blank - columns, blank + columns, blank % columns > 0 ? blank - 1 : -1, (blank + 1) % columns > 0 ? blank + 1 : -1];
  return sides.filter((place) => place >= 0 && place < tiles.length);
}

/** The position after many slides at random, which keep its parity. @param {Position} position */
export function scrambled(position) {
  let now = position;
  for (let left = 100 * position.tiles.length + Math.round(Math.random()); left > 0; left--) {
    const [places, blank] = [besideBlank(now), now.tiles.indexOf(0)];
    now = swapped(now, blank, places[Math.floor(Math.random() * places.length)] ?? blank);
  }
  return now;
}
