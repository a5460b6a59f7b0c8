// From a state to the library's `Question`, and back. A key of the state is named as the field that it fills.
/** @import { State } from "./address.js" */
/** @import { Json, Question, Wanted } from "./protocol.js" */
import { changed } from "./address.js";
import { Refused } from "./client.js";

export const USUAL_SECONDS = 20;

/** @typedef {(typed: string, key: string) => Json} Kind How a control's text becomes a field. */

/** @param {string} field @param {string} message @param {string} help */
function refusal(field, message, help) {
  return new Refused({ field, message, help });
}

/** @type {Kind} */
const needed = (typed) => typed.trim();
/** @type {Kind} */
const text = (typed) => typed.trim() || undefined;
/** @type {Kind} */
const list = (typed) => (typed.trim() ? [typed.trim()] : []);
/** @type {Kind} */
const flag = (typed) => typed !== "";
/** @param {number} digits @returns {Kind} */
const whole = (digits) => (typed, key) => {
  if (!typed.trim()) return undefined;
  if (new RegExp(`^\\d{1,${digits}}$`).test(typed.trim())) return BigInt(typed);
  throw refusal(key, `\`${typed}\` is not a whole number of at most ${digits} digits`, "give one, or leave this empty");
};
/** @param {string[]} words @returns {Kind} */
const oneOf = (...words) => (typed, key) => {
  if (!typed || words.includes(typed.toLowerCase())) return typed.toLowerCase() || undefined;
  throw refusal(key, `there is no choice \`${typed}\``, `the choices are ${words.join(", ")}`);
};
/** @type {Kind} */
const gaps = (typed, key) => (typed.trim() === "any" ? "any" : whole(9)(typed, key));

/** Pieces apart by spaces or commas, but for the commas of `hexagon:1,2,3`. @param {string} typed */
export function piecesIn(typed) {
  return typed.split(/[\s;]+|,(?!\d+(?:[,:\s]|$))/).filter(Boolean);
}

/** @type {Record<string, Record<string, Kind>>} */
const FIELDS = {
  tile: {
    board: needed,
    remove: list,
    pieces: piecesIn,
    turns: oneOf("free", "rotate", "fixed"),
    grid: oneOf("square", "cube", "hex", "triangle"),
    wrap: oneOf("cylinder", "torus"),
    problem: text,
    gaps,
    count: flag,
    leftover: flag,
    try: text,
  },
  reach: { piece: needed, from: needed, to: needed, board: text, remove: list, moves: whole(19), try: text },
  tour: { piece: needed, board: needed, remove: list, closed: flag, from: text, to: text },
  slide: {
    start: text,
    shuffle: text,
    goal: text,
    size: text,
    shortest: flag,
    notation: oneOf("tiles", "tile-direction", "blank-direction"),
    verify: text,
  },
  moves: { shortest: flag, try: text, after: text, openings: flag, method: text, verify: text },
  game: { allow: text, after: text, openings: flag, method: text },
  wreath: { n: needed, counts: text, colours: whole(19), method: text, verify: text },
};

/** The values of `n=7, k=2`, and the least values of `n>=4`. @param {State} state @param {string} key */
export function settings(state, key) {
  /** @type {{set: Record<string, bigint>, free: Record<string, bigint>}} */
  const found = { set: {}, free: {} };
  const parts = (state[key] ?? "").replace(/\s*(>=|≥|=)\s*/g, "$1").split(/[\s,;]+/).filter(Boolean);
  for (const part of parts) {
    const [, name, sign, digits] = /^([\p{L}\w]+)(>=|≥|=)(-?\d{1,19})$/u.exec(part) ?? [];
    const value = BigInt(digits ?? 0);
    if (!name || value !== BigInt.asIntN(64, value) || (sign !== "=" && key !== "set")) {
      throw refusal(key, `\`${part}\` is not a name with a whole number`, "write it as n=7");
    }
    found[sign === "=" ? "set" : "free"][name] = value;
  }
  return found;
}

/** The name under which the text of a puzzle or a graph is saved, which a shell can take. @param {State} state */
export function fileName({ name = "", view }) {
  const plain = name.replace(/[^\p{L}\p{N}._]+/gu, "-").replace(/^[-.]+/, "");
  return plain || (view === "moves" ? "my.puzzle" : "graph.txt");
}

/** @param {State} state @returns {Json} */
function arena(state) {
  const { game = "blackboard", n = "", edges = "", board = "", piece = "knight", remove, header, format } = state;
  oneOf("blackboard", "juniper", "graph", "board")(game, "game");
  if (game === "board") return { board: { board, piece, remove } };
  return game === "graph" ? { graph: { edges: { name: fileName(state), text: edges }, header: !!header, format } } : { [game]: n };
}

/** @param {State} state @returns {Question} */
function questionOf(state) {
  const family = state.view ?? "";
  const fields = Object.entries(FIELDS[family] ?? {}).map(([key, kind]) => [key, kind(state[key] ?? "", key)]);
  const question = { family, ...Object.fromEntries(fields) };
  if (family === "game") return { ...question, arena: arena(state) };
  if (family === "moves") return { ...question, puzzle: { name: fileName(state), text: state.puzzle ?? "" }, ...settings(state, "set") };
  if (state.board?.includes("\n")) return { ...question, board: { name: state.name ? fileName(state) : "board.txt", text: state.board } };
  return question;
}

/** All that a state asks. It throws a `Refused` if a control's text is of the wrong kind. @param {State} state @returns {Wanted} */
export function wantedBy(state) {
  const { view, certificate = "", show = "", seconds, side, played } = state;
  return {
    subject: view === "check" ? { certificate } : { question: questionOf(state) },
    at: settings(state, "at").set,
    hints: show === "question" ? 0 : /^[123]$/.test(show) ? Number(show) : undefined,
    seconds: Math.min(3600, Math.max(1, Math.ceil(Number(seconds)) || USUAL_SECONDS)),
    play: { side: side === "first" || side === "second" ? side : undefined, moves: played?.split("\n") ?? [] },
  };
}

/** @param {Question} question @returns {State} */
export function stateOf({ family, arena: where, set, free, ...fields }) {
  /** @param {Json} numbers @param {string} sign */
  const given = (numbers, sign) => Object.entries(numbers ?? {}).map(([name, value]) => `${name}${sign}${value}`);
  /** @type {Record<string, string>} */
  const state = { view: family, set: [...given(set, "="), ...given(free, ">=")].join(", ") };
  for (const [game, parts] of Object.entries(where ?? {})) {
    Object.assign(fields, { game }, typeof parts === "object" ? parts : { n: parts });
  }
  for (const [key, value] of Object.entries(fields)) {
    if (Array.isArray(value)) state[key] = value.join(key === "pieces" ? " " : ",");
    else if (typeof value === "object" && value) Object.assign(state, { name: value.name, [key]: value.text });
    else state[key] = value === true ? "yes" : value === false ? "" : `${value ?? ""}`;
  }
  return changed({}, state);
}
