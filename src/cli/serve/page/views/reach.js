/** @import { View } from "../controls.js" */
import { choice, field, row, tip } from "../controls.js";

export const PIECES = { bishop: "bishop", knight: "knight", rook: "rook", queen: "queen", king: "king", "leaper:1,3": "camel (1, 3)" };

/** @type {View} */
export function reach(desk) {
  return {
    controls: [
      tip("Can one chess piece, alone on the board, get from one square to another?"),
      choice(desk, "Piece", 1, PIECES),
      row(field(desk, "From", 2), field(desk, "To", 3)),
      field(desk, "Exact number of moves", "--in", { type: "number", min: "0", placeholder: "any" }),
      row(field(desk, "Board", "--board", { placeholder: "8x8" }), field(desk, "Less", "--remove", { placeholder: "d4,e5" })),
      field(desk, "Try your own colouring", "--try", { placeholder: "ab/ba" }),
    ],
  };
}
