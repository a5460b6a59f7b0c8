/** @import { View } from "../controls.js" */
/** @import { Reply } from "../server.js" */
import { ButtonGrid, button, choice, field, make, row, tip } from "../controls.js";

/** The largest N that can be played on. */
const LARGEST = 200;
const GAMES = { blackboard: "Blackboard", juniper: "Juniper Green" };
/** @type {Record<string, string>} */
const RULES = {
  blackboard: "Open with an even number. Then multiply or divide by a prime, never repeating a number.",
  juniper: "Open with an even number. Then play a multiple or a divisor, never repeating a number.",
};

/** @type {View} */
export function game(desk) {
  const { question, changed, typed } = desk;
  const board = new ButtonGrid("numbers", "The moves");
  const rules = tip("");
  const said = make("output", { className: "live" });
  const history = tip("");
  const played = () => question.get("--after").split(",").filter(Boolean);
  /** The parity of the number of moves after which the strategy is to play. */
  let opponent = 1 - (played().length % 2);

  /** @param {string} move */
  const play = (move) => {
    board.buttons.forEach((one) => (one.ariaDisabled = "true"));
    question.set("--after", [...played(), move].join(","));
    changed();
  };
  /** @param {number} side @param {() => void} then */
  const restart = (side, then) => {
    opponent = side;
    question.set("--after");
    then();
  };
  /** @param {string[]} legal */
  const draw = (legal) => {
    const n = question.get(1) in GAMES ? Number(question.get(2)) : 0;
    const names = n > 0 ? Array.from({ length: n <= LARGEST ? n : 0 }, (_, index) => `${index + 1}`) : legal;
    const buttons = names.slice(0, LARGEST).map((name) => {
      const className = name === played().at(-1) ? "last" : played().includes(name) ? "played" : "";
      const one = button(name, () => one.ariaDisabled === "true" || play(name), { className });
      one.ariaDisabled = `${!legal.includes(name)}`;
      return one;
    });
    board.fill(buttons, n === 0 ? 3 : n <= 36 ? 6 : 8);
  };
  /** @param {Reply} reply */
  const answered = ({ legal_moves: legal, certificate, error }) => {
    const moves = played();
    const isMine = moves.length % 2 === opponent;
    const reply = certificate?.proof?.opening ?? legal?.[0];
    if (isMine && reply && certificate) return play(reply);
    draw(legal ?? []);
    rules.textContent = `${RULES[question.get(1)] ?? "Move to a neighbour that has not been visited."} Whoever cannot move loses.`;
    history.textContent = moves.length > 0 ? `So far: ${moves.join(", ")}.` : "";
    const last = moves.length > 0 ? `I play ${moves.at(-1)}. ` : "";
    if (error || !legal) said.value = "";
    else if (isMine) said.value = legal.length > 0 ? "Show the whole answer, and I will reply." : "I cannot move. You win!";
    else said.value = last + (legal.length > 0 ? "Your move." : "You cannot move, so I win.");
  };

  const anew = { question, changed: () => restart(1, changed), typed: () => restart(1, typed) };
  const setup = row(choice(anew, "Game", 1, GAMES), field(anew, "Numbers up to", 2, { type: "number", min: "2" }));
  return {
    controls: [
      ...(question.get(1) in GAMES ? [setup] : []),
      rules,
      said,
      board.element,
      history,
      row(button("Play first", () => restart(1, changed)), button("Play second", () => restart(0, changed))),
    ],
    answered,
  };
}
