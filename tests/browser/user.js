// What a user does on the page and sees there. With SCREENSHOTS set to a folder, each test leaves its last view in it.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { IS_FIREFOX, launch, serveSite } from "./site.js";

export const WIDE = { width: 1280, height: 860 };
export const PHONE = { width: 390, height: 720, hasTouch: true };

export const scratch = mkdtempSync(join(tmpdir(), "impasse-"));
const site = await serveSite();
const browser = await launch({ small: true });
// Loading the solver takes longer than most tests, so they share one page.
const shared = await browser.newPage();
const faults = [];
shared.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
shared.on("pageerror", (error) => faults.push(error.message));
shared.on("console", (line) => /Content.Security.Policy/.test(line.text()) && faults.push(line.text()));
shared.on("request", (request) => /^(file:|blob:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()));
after(async () => {
  rmSync(scratch, { recursive: true });
  site.close();
  await browser.close();
});

/** Within the page: follows a link, even to where it is. */
function follow(hash) {
  history.pushState(null, "", hash);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

class User {
  constructor(page, hasTouch) {
    Object.assign(this, { page, hasTouch });
  }

  /** Opens a state, or a whole address. */
  async open(state, address = site.address) {
    const hash = `#${typeof state === "string" ? state : new URLSearchParams(state)}`;
    if (!this.page.url().startsWith(address)) await this.page.goto(address + hash);
    else await this.page.evaluate(follow, hash);
    await this.waits();
  }

  async reload() {
    await this.page.reload();
    await this.waits();
  }

  /** Waits until no work is under way. */
  waits() {
    return this.page.waitForFunction(() => document.querySelector('[aria-busy="false"]') && !document.querySelector('[aria-busy="true"]'), { polling: 20 });
  }

  /** The control in sight that has this name. */
  async find(name, within = "body") {
    const found = await this.page.waitForFunction(
      (wanted, scope) => {
        const nameOf = (one) => one.ariaLabel?.split(", ")[0] ?? (one.labels?.[0]?.querySelector("span") ?? one.labels?.[0] ?? one).textContent;
        const all = [...document.querySelectorAll(`${scope} :is(a, button, input, select, textarea, summary, [role=checkbox])`)].filter((one) => one.checkVisibility());
        return all.find((one) => nameOf(one) === wanted || one.ariaLabel?.startsWith(`${wanted}:`)) ?? all.find((one) => one.labels?.length && nameOf(one).startsWith(wanted));
      },
      { polling: 20 },
      name,
      within,
    );
    await found.evaluate((one) => one.scrollIntoView({ block: "center", inline: "nearest" }));
    return found;
  }

  async press(name, within) {
    const control = await this.find(name, within);
    await (this.hasTouch ? control.tap() : control.click());
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  }

  /** Types a short text key by key over what a box holds, and pastes a long one. */
  async type(name, text) {
    await (await this.find(name)).evaluate((box) => (box.focus(), box.select()));
    if (text.length > 7) await this.page.evaluate((pasted) => document.execCommand("insertText", false, pasted), text);
    else await (text ? this.page.keyboard.type(text) : this.page.keyboard.press("Backspace"));
  }

  /** Presses keys, starting on the first element that a selector finds. */
  async keys(selector, ...keys) {
    await this.page.$eval(selector, (element) => element.focus());
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async choose(name, text) {
    const list = await this.find(name);
    const option = await this.page.waitForFunction((own, wanted) => [...own.options].find((one) => one.text.includes(wanted)), {}, list, text);
    await list.select(await option.evaluate((one) => one.value));
  }

  async value(name) {
    return (await this.find(name)).evaluate((control) => control.value);
  }

  text(selector) {
    return this.page.$$eval(selector, (all) => all.map((one) => one.textContent).join("\n"));
  }

  count(selector) {
    return this.page.$$eval(selector, (all) => all.length);
  }

  /** Asserts what an element says once the work is done. */
  async sees(selector, pattern) {
    await this.waits();
    assert.match(await this.text(selector), pattern);
  }

  /** The name and the content of the file that a button saves. */
  async saves(name) {
    await this.page.evaluate(() => {
      const blobs = new Map();
      const address = URL.createObjectURL;
      URL.createObjectURL = (blob) => [address(blob)].find((made) => blobs.set(made, blob));
      window.saved = new Promise((done) => {
        HTMLAnchorElement.prototype.click = function () {
          done(blobs.get(this.href).text().then((content) => ({ name: this.download, content })));
        };
      });
    });
    await this.press(name);
    return this.page.evaluate(() => window.saved);
  }

  async drops(name, content) {
    await this.page.evaluate(
      (...file) =>
        new Promise((done) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([file[1]], file[0]));
          const watcher = new MutationObserver(() => done());
          for (const part of document.querySelectorAll("main, .masthead .complaint")) watcher.observe(part, { childList: true });
          document.body.dispatchEvent(Object.defineProperty(new Event("drop", { bubbles: true }), "dataTransfer", { value: dataTransfer }));
        }),
      name,
      content,
    );
    await this.waits();
  }

  /** All that the view shows and holds. */
  snapshot() {
    return this.page.$eval("main", (main) => ({
      address: location.hash,
      text: [...main.querySelectorAll(".status, .result, .complaint, .live, .tray, .moves, .command")].filter((one) => one.checkVisibility()).map((one) => one.textContent),
      controls: [...main.querySelectorAll("input, select, textarea")].map((one) => (one.type === "checkbox" ? one.checked : one.value)),
      marks: [...main.querySelectorAll("[aria-checked], [aria-pressed]")].filter((one) => one.checkVisibility()).map((one) => [one.ariaLabel, one.ariaChecked, one.ariaPressed].join()),
    }));
  }

  async reloadsTheSame() {
    await this.waits();
    const before = await this.snapshot();
    await this.reload();
    assert.deepEqual(await this.snapshot(), before);
  }
}

/** A test in which the page must raise no error, load nothing from elsewhere, and fit the window. */
export function asUser(name, viewport, body) {
  test(`${IS_FIREFOX ? "Firefox" : "Chromium"}, ${name}`, async () => {
    faults.length = 0;
    await shared.setViewport(IS_FIREFOX ? { width: viewport.width, height: viewport.height } : viewport);
    try {
      await body(new User(shared, viewport.hasTouch));
      assert.ok(await shared.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page is wider than the window");
      assert.deepEqual(faults, []);
    } finally {
      if (process.env.SCREENSHOTS) await shared.screenshot({ path: join(process.env.SCREENSHOTS, `${name.split(":")[0]}.png`), fullPage: true });
    }
  });
}
