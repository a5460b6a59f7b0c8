/** @import { State } from "../address.js" */
/** @import { View } from "../desk.js" */
import { boardText, paintControls, sizeControls } from "../board.js";
import { checkbox, choice, field, rare, select, when } from "../controls.js";
import { folded, row, say, tip } from "../dom.js";
import { editor } from "../editor.js";
import { sizeMap } from "../map.js";
import { table } from "../table.js";
import { PIECES } from "./reach.js";

const GAMES = { blackboard: "Blackboard", juniper: "Juniper Green", board: "A chess piece", graph: "Your own graph" };
/** Each game's rules, and what it begins with. @type {Record<string, [string, State]>} */
const KINDS = {
  blackboard: ["Open with an even number. Then multiply or divide by a prime, never repeating a number.", { n: "12" }],
  juniper: ["Open with an even number. Then play a multiple or a divisor, never repeating a number.", { n: "40" }],
  board: ["Put the piece on any square. Then move it to a square that it has not visited.", { board: "4x4", piece: "knight" }],
  graph: ["Pick a vertex. Then go along an edge to one that has not been visited.", { edges: "a b\nb c\nc d\nb e\n" }],
};

/** @param {State} state */
const gameOf = ({ game = "blackboard" }) => game;

/** @type {View} */
export const game = {
  title: "Games",
  first: { view: "game", game: "blackboard", n: "12" },
  sources: { N: "n", "the file": "edges", "the board": "board", "the piece": "piece", "the squares to remove": "remove", "the moves": "after", "the openings": "allow" },
  controls(desk) {
    const rules = tip("");
    desk.follow((state) => say(rules, `${KINDS[gameOf(state)]?.[0] ?? ""} Whoever cannot move loses.`));
    const choose = (/** @type {string} */ kind) => desk.change({ ...KINDS[kind]?.[1], ...desk.state, game: kind, after: "", allow: "", played: "", at: "" });
    const numbers = field(desk, "Numbers up to", "n");
    desk.follow((state) => (numbers.hidden = ["board", "graph"].includes(gameOf(state))));
    const holes = folded("Take squares off", paintControls(desk, ["cells"]));
    return [
      row(select(desk, "Game", GAMES, gameOf, choose), numbers),
      when(desk, (state) => gameOf(state) === "board", choice(desk, "Piece", "piece", PIECES), ...sizeControls(desk), holes, boardText(desk)),
      when(desk, (state) => gameOf(state) === "graph", editor(desk, "The edges, one on each line", "edges"), row(field(desk, "Format", "format", { placeholder: "as it appears" }), checkbox(desk, "Header", "header"))),
      rules,
      sizeMap(desk),
      table(desk),
      checkbox(desk, "List every winning opening", "openings"),
      field(desk, "Begin after these moves", "after", { placeholder: "none" }),
      ...rare(desk, { allow: "The only openings", method: "Method" }),
      tip("Any other game can be typed under Moves."),
    ];
  },
};
