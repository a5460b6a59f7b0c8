/** @import { View } from "../desk.js" */
import { boardText, paintControls, sizeControls } from "../board.js";
import { COLOURS } from "../colouring.js";
import { choice, field } from "../controls.js";
import { row, tip } from "../dom.js";

export const PIECES = { bishop: "bishop", knight: "knight", rook: "rook", queen: "queen", king: "king", "leaper:1,3": "camel (1, 3)", "leaper:2,3": "zebra (2, 3)" };
export const SOURCES = {
  "the board": "board",
  "the squares to remove": "remove",
  "the piece": "piece",
  "the first square": "from",
  "the last square": "to",
  "the start": "from",
  "the goal": "to",
  "the colouring": "try",
};

/** @type {View} */
export const reach = {
  title: "Journeys",
  first: { view: "reach", piece: "bishop", from: "a1", to: "a8", board: "8x8" },
  sources: SOURCES,
  controls: (desk) => [
    tip("Can one chess piece, alone on the board, get from one square to another?"),
    row(choice(desk, "Piece", "piece", PIECES), field(desk, "Moves, exactly", "moves", { inputMode: "numeric", placeholder: "any" })),
    paintControls(desk, ["to", "from", "cells", ...COLOURS.slice(0, 3)]),
    row(field(desk, "From", "from"), field(desk, "To", "to")),
    ...sizeControls(desk),
    boardText(desk),
    field(desk, "Try your own colouring", "try", { placeholder: "ab/ba" }),
  ],
};
