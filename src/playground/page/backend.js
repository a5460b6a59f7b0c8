// Requests go to `impasse serve`. The static site has web/page/backend.js in place of this file.
/** @import { Send } from "./protocol.js" */

/** @type {Send} */
export async function send(request, { signal }) {
  const headers = { "Content-Type": "application/json" };
  try {
    const response = await fetch("api/page", { method: "POST", headers, body: request, signal });
    return response.ok ? { bytes: await response.blob() } : await response.json();
  } catch {
    return { error: { message: "the server does not answer", help: "start it again with: impasse serve", isPassing: true } };
  }
}
