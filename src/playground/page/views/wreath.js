/** @import { View } from "../desk.js" */
import { field, rare } from "../controls.js";
import { tip } from "../dom.js";
import { sizeMap } from "../map.js";

/** @type {View} */
export const wreath = {
  title: "Wreaths",
  first: { view: "wreath", n: "9" },
  sources: { N: "n", "the counts": "counts", "the colouring": "verify" },
  controls: (desk) => [
    tip("Join every two vertices by a coloured ribbon, so that no triangle has three different colours."),
    field(desk, "Vertices, or n for every number", "n"),
    field(desk, "Ribbons of each colour", "counts", { placeholder: "three equal counts" }),
    tip("For nine vertices, try 17,10,3,2,2,2."),
    sizeMap(desk),
    ...rare(desk, { colours: "Number of colours", method: "Method", verify: "Your own colouring" }),
  ],
};
