// Requests go to the library in a worker, one at a time. Work is stopped by ending the worker.
/** @import { Errand, Fault, Send } from "../../src/playground/page/protocol.js" */

/** How many seconds past its limit a request may take, to explain and draw. */
const GRACE = 5;
/** @type {Fault} */
const STOPPED = { message: "the work was stopped", isPassing: true };
/** @type {Fault} */
const UNLOADED = { message: "the solver could not be loaded", help: "it needs the network once, and a browser with WebAssembly", isPassing: true };

/** @type {Promise<WebAssembly.Module | undefined>} */
let compiled = compile();
/** @type {Worker | undefined} */
let worker;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

// The copy for use offline is made once the solver has arrived, so that the two do not compete for the network.
compiled.then(() => navigator.serviceWorker?.register("offline.js")).catch(() => {});

async function compile() {
  try {
    const loader = new Worker("loader.js", { type: "module" });
    /** @type {MessageEvent} */
    const { data } = await new Promise((onmessage, onerror) => Object.assign(loader, { onmessage, onerror }));
    return await WebAssembly.compile(data);
  } catch {
    return undefined;
  }
}

/** @param {string} request @param {Errand} errand @returns {ReturnType<Send>} */
async function run(request, { signal, seconds = 20, progress }) {
  const module = (await compiled) ?? (await (compiled = compile()));
  if (signal?.aborted) return { error: STOPPED };
  if (!module) return { error: UNLOADED };
  const own = (worker ??= new Worker("worker.js", { type: "module" }));
  /** @type {(reply: Awaited<ReturnType<Send>>) => void} */
  let resolve = () => {};
  const promise = new Promise((settle) => (resolve = settle));
  /** @param {Fault} error */
  const abandon = (error) => {
    own.terminate();
    worker = undefined;
    resolve({ error });
  };
  const stop = () => abandon(STOPPED);
  const late = { message: `the time limit of ${seconds} seconds ran out`, help: "choose a longer one, or ask about something smaller" };
  const timer = setTimeout(abandon, 1000 * (seconds + GRACE), late);
  signal?.addEventListener("abort", stop);
  own.onerror = () => abandon(UNLOADED);
  own.onmessage = ({ data }) => {
    if ("task" in data) progress?.(data.task);
    else if ("crash" in data) abandon(data.crash);
    else resolve(data);
  };
  own.postMessage({ module, request });
  const reply = await promise;
  clearTimeout(timer);
  signal?.removeEventListener("abort", stop);
  return reply;
}

/** @type {Send} */
export function send(request, errand) {
  const slow = setTimeout(() => errand.progress?.("loading the solver"), 200);
  compiled.then(() => clearTimeout(slow));
  const reply = queue.then(() => run(request, errand));
  queue = reply;
  return reply;
}
