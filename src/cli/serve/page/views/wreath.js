/** @import { View } from "../controls.js" */
import { field, tip } from "../controls.js";

/** @type {View} */
export function wreath(desk) {
  return {
    controls: [
      tip("Join every two vertices by a coloured ribbon, so that no triangle has three different colours."),
      field(desk, "Vertices", 1, { type: "number", min: "1" }),
      field(desk, "Ribbons of each colour", "--counts", { placeholder: "three equal counts" }),
      tip("For nine vertices, try 17,10,3,2,2,2."),
    ],
  };
}
