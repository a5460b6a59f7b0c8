// Playing a game against the strategy of its answer.
/** @import { Desk } from "./desk.js" */
/** @import { Table } from "./protocol.js" */
import { checkbox, worded } from "./controls.js";
import { button, labelled, make, row, say, stack, tip, whenNew } from "./dom.js";
import { buttonGrid } from "./grid.js";
import { setOut } from "./result.js";

/** @param {Table} table */
export function gameStatus({ side, moves, hasReplied, refusal, end, isStalled }) {
  if (refusal) return worded(refusal);
  const last = hasReplied ? `I play: ${moves.at(-1)}. ` : "";
  if (isStalled) return "There are too many moves to find mine among them.";
  if (!end) return `${last}Your move, as the ${side} player.`;
  const [stuck, winner] = end;
  return `${last}${stuck === side ? "You" : "I"} cannot move, so ${winner === side ? "you win!" : "I win."}`;
}

/** @param {Desk} desk */
export function table(desk) {
  const board = buttonGrid("moves", "The moves");
  const [said, position, history] = [make("p", { className: "live" }), make("div", { className: "position" }), tip("")];
  /** @param {string} move */
  const play = (move) => {
    const now = desk.news.answer?.table;
    if (now && !desk.news.work && move) desk.change({ side: now.side, played: [...now.moves, move].join("\n") });
  };
  const sides = ["first", "second"].map((side) => button(`Play ${side}`, () => desk.change({ side, played: "" }), { className: "chip", value: side }));
  const typed = make("input", { name: "move", spellcheck: false, autocapitalize: "off", autocomplete: "off" });
  const form = make("form", { className: "row" }, labelled("Or type a move", typed), make("button", {}, "Play"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    play(typed.value.trim());
    typed.select();
  });

  const draw = whenNew((/** @type {Table} */ now) => {
    const { places, legal, visited, moves } = now;
    // A move that is barred can still be pressed, and the reply says why it is barred.
    const buttons = (places.length > 0 ? places : legal).map((name) => {
      if (name === null) return make("button", { type: "button", className: "hole", ariaLabel: "a hole", ariaDisabled: "true" });
      const className = name === visited.at(-1) ? "last" : visited.includes(name) ? "played" : legal.includes(name) ? "legal" : "barred";
      return button(name, () => play(name), { className, ariaLabel: className === "legal" ? null : `${name}, ${className}` });
    });
    const longest = Math.max(...buttons.map((one) => one.textContent.length));
    board.fill(buttons, now.columns ?? (longest > 24 ? 1 : longest > 10 ? 2 : longest > 3 ? 3 : buttons.length <= 36 ? 6 : 8));
    setOut(position, now.position ?? "");
    say(said, gameStatus(now));
    say(history, moves.length > 0 ? `So far: ${moves.join(now.position === null ? ", " : "; ")}.` : "");
    form.hidden = now.end !== null || (now.isWhole && now.position === null);
    for (const side of sides) side.ariaPressed = `${side.value === now.side}`;
  });
  const element = stack(make("h2", {}, "Play it"), row(...sides), checkbox(desk, "Hide the answer", "show", "question"), position, said, board.element, form, history);
  element.classList.add("table");
  desk.follow((_, { answer }) => {
    element.hidden = !answer?.table;
    if (answer?.table) draw(answer.table);
  });
  return element;
}
