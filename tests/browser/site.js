// The site on a plain file server, and a browser to open it in. BROWSER is `chromium` or `firefox`.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BINARY = process.env.IMPASSE_BINARY ?? join(ROOT, "target/debug/impasse");
export const IS_FIREFOX = process.env.BROWSER === "firefox";

const FOLDER = "/class/7b/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

/** Serves web/dist below a sub-path, with no header but the type. */
export async function serveSite() {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(FOLDER.length) || "index.html";
    const content = pathname.startsWith(FOLDER) && (await readFile(join(ROOT, "web/dist", name)).catch(() => false));
    response.writeHead(content ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "text/plain" }).end(content || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { address: `http://127.0.0.1:${server.address().port}${FOLDER}`, close };
}

/** A `small` browser gives WebAssembly the 256 MiB of an old phone, or does not spend time on optimising it. */
export function launch({ small = false } = {}) {
  const names = IS_FIREFOX ? ["firefox-esr", "firefox"] : ["chromium", "chromium-browser"];
  const executablePath = execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")]).toString().trim();
  const extraPrefsFirefox = { "dom.w3c_touch_events.enabled": 1, "javascript.options.wasm_optimizingjit": !small };
  if (IS_FIREFOX) return puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  if (small) args.push("--js-flags=--wasm-max-mem-pages=4096");
  return puppeteer.launch({ executablePath, args });
}

/** Asks as the page does, from within it. */
export function askSite(page, request) {
  return page.evaluate(async (text) => {
    const reply = await (await import(new URL("backend.js", location.href).href)).send(text, { seconds: 600 });
    if (reply.error) throw new Error(reply.error.message);
    return reply.bytes.text();
  }, JSON.stringify(request));
}
