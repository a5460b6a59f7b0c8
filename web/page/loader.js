// A worker that fetches the solver, unpacks it, posts its bytes and ends. `unpack.js` is written by wasm-bindgen.
import load, { unpack } from "./unpack.js";

/** @param {string} name */
async function fetched(name) {
  return new Uint8Array(await (await fetch(name)).arrayBuffer());
}

Promise.all([fetched("solver.lzma"), fetched("unpack_bg.wasm").then((bytes) => load({ module_or_path: bytes }))])
  .then(([packed]) => unpack(packed))
  .catch(() => undefined)
  .then((bytes) => postMessage(bytes))
  .finally(() => close());
