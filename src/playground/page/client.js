// The requests of the page. Each gives its reply, or throws a `Refused`.
/** @import { Answer, Errand, Example, Fault, Json, Opened, Reading, Wanted } from "./protocol.js" */
import { send } from "./backend.js";

export class Refused extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.message);
    this.fault = fault;
  }
}

/** The fault of a refusal. Anything else is thrown on. @param {unknown} error */
export function faultOf(error) {
  if (error instanceof Refused) return error.fault;
  throw error;
}

/** JSON in which a number keeps all its digits. @param {Json} value @returns {string} */
export function spelt(value) {
  if (typeof value === "bigint") return `${value}`;
  if (Array.isArray(value)) return `[${value.map(spelt)}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  const given = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${given.map(([key, field]) => `${JSON.stringify(key)}:${spelt(field)}`)}}`;
}

/** @param {Json} request @param {Errand} errand */
async function bytes(request, errand) {
  const reply = await send(spelt(request), errand);
  if ("error" in reply) throw new Refused(reply.error);
  return reply.bytes;
}

/** @param {Json} request @param {Errand} [errand] */
async function json(request, errand = {}) {
  return JSON.parse(await (await bytes(request, errand)).text());
}

/** @type {Promise<Example[]> | undefined} */
let classics;

export function examples() {
  classics ??= json("examples").catch((error) => {
    classics = undefined;
    throw error;
  });
  return classics;
}

/** @param {Wanted} wanted @param {Errand} errand @returns {Promise<Reading>} */
export function read(wanted, errand) {
  return json({ read: wanted }, { ...errand, seconds: wanted.seconds });
}

/** @param {Wanted} wanted @param {Errand} errand @returns {Promise<Answer>} */
export function answer(wanted, errand) {
  return json({ answer: wanted }, { ...errand, seconds: wanted.seconds });
}

/** @param {Wanted} wanted @param {string} form @param {Errand} errand */
export function file(wanted, form, errand) {
  return bytes({ file: [wanted, form] }, { ...errand, seconds: wanted.seconds });
}

/** @param {File} dropped @returns {Promise<Opened>} */
export async function open(dropped) {
  const content = Array.from(new Uint8Array(await dropped.arrayBuffer()), (byte) => String.fromCharCode(byte));
  return json({ open: { name: dropped.name, bytes: content.join("") } });
}
