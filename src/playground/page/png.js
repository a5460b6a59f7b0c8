// A PNG of a figure, drawn by the browser.
import { Refused } from "./client.js";
import { make } from "./dom.js";

/** Pixels to one of the figure's, which is enough for print. */
const SHARPNESS = 3;
/** What the canvas of a phone can hold. */
const [MOST_PIXELS, LONGEST_SIDE] = [16e6, 16_000];

/** @param {Blob} svg @returns {Promise<Blob>} */
export async function rasterised(svg) {
  const image = make("img", { src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) });
  try {
    await image.decode();
    const { naturalWidth: width, naturalHeight: height } = image;
    const scale = Math.min(SHARPNESS, Math.sqrt(MOST_PIXELS / width / height), LONGEST_SIDE / Math.max(width, height));
    const canvas = make("canvas", { width: width * scale, height: height * scale });
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("no picture")))));
  } catch {
    throw new Refused({ message: "this browser could not draw the picture", help: "save it as SVG" });
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
