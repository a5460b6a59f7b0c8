/** @import { View } from "../controls.js" */
import { checkbox, choice, field, row, tip } from "../controls.js";
import { PIECES } from "./reach.js";

/** @type {View} */
export function tour(desk) {
  return {
    controls: [
      tip("Can one chess piece visit every square exactly once?"),
      choice(desk, "Piece", 1, PIECES),
      row(field(desk, "Board", 2), field(desk, "Less", "--remove", { placeholder: "d4,e5" })),
      row(field(desk, "From", "--from", { placeholder: "any" }), field(desk, "To", "--to", { placeholder: "any" })),
      checkbox(desk, "Come back to the first square", "--closed"),
    ],
  };
}
