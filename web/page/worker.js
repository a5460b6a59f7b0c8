// Runs the library. `solver.js` is written by wasm-bindgen.
import load, { Solver } from "./solver.js";

/** The least time between two reports of progress, in milliseconds. */
const QUIET = 200;

/** @type {Solver | undefined} */
let solver;
let [panic, reported] = ["", 0];

Object.assign(self, {
  /** @param {string} message */
  reportPanic: (message) => (panic = message),
  /** @param {string} task */
  reportProgress(task) {
    if (performance.now() - reported < QUIET) return;
    reported = performance.now();
    postMessage({ task });
  },
});

/** Rust stops with no panic only when it gets no more memory, and a browser when it has no more stack. */
function crash() {
  if (panic && !/capacity overflow|memory allocation/.test(panic)) return { message: "the solver stopped on a fault in impasse", help: panic };
  return { message: "this needs more memory than the page may have", help: "ask about something smaller, or use the command, which has more room" };
}

/** @param {MessageEvent<{module: WebAssembly.Module, request: string}>} event */
self.onmessage = async ({ data: { module, request } }) => {
  try {
    await load({ module_or_path: module });
    solver ??= Solver.start();
    reported = performance.now();
    postMessage({ bytes: new Blob([solver.respond(request)]) });
  } catch (thrown) {
    postMessage(typeof thrown === "string" ? JSON.parse(thrown) : { crash: crash() });
  }
};
