// For bench/compare_site.py. Prints, as JSON, the seconds from opening the site to its first answer, and the seconds and
// the verdict of each question that is given as an argument.
import { launch, serveSite } from "./site.js";

const REPEATS = 3;
const [site, browser] = [await serveSite(), await launch()];
const median = (times) => times.toSorted((one, other) => one - other)[Math.floor(times.length / 2)];

/** Opens a view with nothing cached, and calls `body` with its page. */
async function visit(hash, body) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  await page.goto(site.address + hash);
  return body(page).finally(() => context.close());
}

async function firstAnswer(page) {
  const shown = await page.waitForFunction(() => document.querySelector(".result .verdict") && performance.now(), { polling: 10 });
  return (await shown.jsonValue()) / 1000;
}

/** From the request to the bytes of the certificate, by the page's own clock. */
function solve(page, question) {
  const timed = async (request) => {
    const { send } = await import(new URL("backend.js", location.href).href);
    const start = performance.now();
    const { bytes } = await send(request, { seconds: 600 });
    const seconds = (performance.now() - start) / 1000;
    return { seconds, verdict: JSON.parse(await bytes.text()).verdict };
  };
  return page.evaluate(timed, JSON.stringify({ file: [{ subject: { question }, seconds: 600 }, "json"] }));
}

const [openings, solves] = [[], []];
for (let run = 0; run < REPEATS; run++) openings.push(await visit("#view=tile&board=8x8&remove=a1,h8", firstAnswer));
for (const question of process.argv.slice(2).map((text) => JSON.parse(text))) {
  const runs = [];
  for (let run = 0; run < REPEATS; run++) {
    runs.push(await visit("#view=wreath&n=6", (page) => firstAnswer(page).then(() => solve(page, question))));
  }
  solves.push({ seconds: median(runs.map(({ seconds }) => seconds)), verdict: runs[0].verdict });
}
console.log(JSON.stringify({ first: median(openings), solves }));
site.close();
await browser.close();
