/** @import { View } from "../desk.js" */
import { boardText, paintControls, sizeControls } from "../board.js";
import { checkbox, choice, field } from "../controls.js";
import { row, tip } from "../dom.js";
import { PIECES, SOURCES } from "./reach.js";

/** @type {View} */
export const tour = {
  title: "Tours",
  first: { view: "tour", piece: "knight", board: "8x8", closed: "yes" },
  sources: SOURCES,
  controls: (desk) => [
    tip("Can one chess piece visit every square exactly once?"),
    choice(desk, "Piece", "piece", PIECES),
    checkbox(desk, "Come back to the first square", "closed"),
    ...sizeControls(desk),
    paintControls(desk, ["cells", "from", "to"]),
    row(field(desk, "From", "from", { placeholder: "any" }), field(desk, "To", "to", { placeholder: "any" })),
    boardText(desk),
  ],
};
