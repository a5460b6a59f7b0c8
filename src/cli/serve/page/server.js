/** @import { Question } from "./question.js" */

/**
 * @typedef {object} Fault
 * @property {string} message
 * @property {string} [text] The message with its place and its help, as the command prints it.
 * @property {string | null} [help]
 * @property {{line: number, column: number, length: number} | null} [place]
 * @property {string | null} [html] Why an invariant of the user's own proves nothing.
 */

/** @typedef {{pose: number, cells: [number, number][], covers: string}} Probe */

/**
 * @typedef {object} Reply
 * @property {Fault} [error]
 * @property {string} [command]
 * @property {{board?: string[], start?: number[][]}} [puzzle]
 * @property {string} [html]
 * @property {string} [steps]
 * @property {string | null} [invariant]
 * @property {Probe[] | null} [probes]
 * @property {string[] | null} [legal_moves]
 * @property {{verdict: string, winning_moves?: string[], proof?: {opening?: string}}} [certificate]
 */

/** @typedef {{name: string, about: string, words: string[], files: Record<string, string>}} Example */

/** @type {Fault} */
const UNREACHABLE = { message: "the server does not answer", help: "start it again with: impasse serve" };

/** @param {object} body @param {AbortSignal} [signal] */
function post(body, signal) {
  const headers = { "Content-Type": "application/json" };
  return fetch("api/answer", { method: "POST", headers, body: JSON.stringify(body), signal });
}

/**
 * Aborting `signal` stops the solve on the server.
 * @param {Question} question @param {AbortSignal} signal @returns {Promise<Reply>}
 */
export function ask({ words, files }, signal) {
  return post({ words, files }, signal)
    .then((response) => response.json())
    .catch(() => ({ error: UNREACHABLE }));
}

/** The answer as a file. @param {Question} question @param {string} form @returns {Promise<Blob | Fault>} */
export function fetchForm({ words, files }, form) {
  return post({ words, files, form })
    .then(async (response) => (response.ok ? response.blob() : (await response.json()).error))
    .catch(() => UNREACHABLE);
}

/** @type {Example[]} */
export const examples = await (await fetch("api/examples")).json();
