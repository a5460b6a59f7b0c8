// The user's own colouring, between its text and the places of a sheet.
/** @import { Sheet } from "./sheet.js" */
import { spotOf, written } from "./sheet.js";

export const COLOURS = ["a", "b", "c", "d"];

/** The symbol at each place. The pattern repeats from the top left. @param {string} text @param {Sheet} sheet */
export function symbolsOf(text, sheet) {
  const isSpaced = /[^\s/|][\s,]+[^\s/|]/.test(text);
  const symbols = (/** @type {string} */ line) => (isSpaced ? line.trim().split(/[\s,]+/) : [...line.trim()]);
  const layers = text.split("|").map((layer) => layer.split("/").map(symbols));
  const at = /** @template T @param {T[] | undefined} items @param {number} index */ (items, index) => items?.[index % items.length];
  /** @param {number} place */
  return (place) => {
    const [layer, row, column] = spotOf(sheet, place);
    return at(at(at(layers, layer), row), column);
  };
}

/**
 * The text once a place is painted, and with it every place a whole number of periods away.
 * @param {string} text @param {Sheet} sheet @param {number} place @param {string} colour @param {number} period
 */
export function painted(text, sheet, place, colour, period) {
  const [layers, rows, columns] = [Math.min(sheet.layers, period), Math.min(sheet.rows, period), Math.min(sheet.columns, period)];
  const pattern = { ...sheet, layers, rows, columns };
  const [before, spot] = [symbolsOf(text, pattern), `${spotOf(sheet, place).map((part) => part % period)}`];
  const blank = colour === COLOURS[0] ? COLOURS[1] : COLOURS[0];
  const mark = (/** @type {number} */ own) => (`${spotOf(pattern, own)}` === spot ? colour : before(own) || blank || "");
  const spaced = written(pattern, mark, " ");
  return /[^\s/|]{2}/u.test(spaced) ? spaced : written(pattern, mark);
}
