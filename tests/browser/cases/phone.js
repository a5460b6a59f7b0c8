import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { IS_FIREFOX } from "../site.js";
import { PHONE, asUser } from "../user.js";

/** Whether the whole of an element is on the screen. */
function isInSight(user, selector) {
  return user.page.$eval(selector, (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight && element.scrollHeight <= element.clientHeight + 1;
  });
}

asUser("swipe: it scrolls and paints nothing, while a tap paints", PHONE, async (user) => {
  await user.open({ view: "tile", board: "8x8" });
  const { x, y } = await (await user.find("d2")).clickablePoint();
  const scrolled = () => user.page.evaluate(() => scrollY);
  const before = await scrolled();
  const finger = await user.page.touchscreen.touchStart(x, y);
  for (let moved = 20; moved <= 160; moved += 20) await finger.move(x, y - moved);
  await setTimeout(200);
  await finger.end();
  assert.equal(await user.count('[aria-label="The cells of the board"] [aria-checked="false"]'), 0);
  // The touches that Firefox makes for a test do not reach its scrolling, so there it is seen that nothing bars that.
  if (IS_FIREFOX) assert.equal(await user.page.$eval(".painter", (painter) => getComputedStyle(painter).touchAction), "manipulation");
  else assert.ok((await scrolled()) > before + 80);
  await user.press("a1");
  await user.sees(".status", /^Impossible.*less a1/);
  assert.ok(await isInSight(user, ".status"));
});

asUser("in sight: a formula's verdict, a game's status, and a wreath's labels", PHONE, async (user) => {
  await user.open({ view: "moves" });
  await user.press("New");
  await user.type("Try your own", "frog mod 2");
  await user.sees(".status", /^Impossible Yours proves it/);
  assert.ok(await isInSight(user, ".status"));
  await user.open({ view: "game", game: "juniper", n: "100" });
  await user.press("100");
  await user.sees(".status", /I play/);
  assert.ok(await isInSight(user, ".status"));
  for (const n of ["9", "25"]) {
    await user.open({ view: "wreath", n });
    const sizes = await user.page.$$eval(".answer svg text", (all) => all.map((text) => text.getAttribute("font-size") * text.getScreenCTM().a));
    assert.ok(Math.min(...sizes) > 8.9, `a label has ${Math.min(...sizes)}px`);
  }
});
