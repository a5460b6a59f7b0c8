import assert from "node:assert/strict";
import { WIDE, asUser } from "../user.js";

/** Plays the first legal move until the game is over, and gives all the moves. */
async function playOut(user) {
  await user.waits();
  while ((await user.count(".moves .legal")) > 0) {
    await (await user.page.$(".moves .legal")).press("Enter");
    await user.waits();
  }
  return new URLSearchParams(new URL(user.page.url()).hash).get("played").split("\n");
}

asUser("win: it is still a win after a reload, and after Back", WIDE, async (user) => {
  await user.open({ view: "game", n: "12", show: "question" });
  await user.sees(".status", /Your move, as the first player/);
  await user.press("7");
  await user.sees(".status", /cannot open with 7. The opening is an even number/);
  await user.open({ view: "game", n: "12", side: "first", played: "12\n4\n8", show: "question" });
  await user.sees(".status", /I cannot move, so you win/);
  await user.reloadsTheSame();
  await user.press("Wreaths");
  await user.page.evaluate(() => history.back());
  await user.find("Play first");
  await user.sees(".status", /you win/);
  assert.equal(await user.count(".result .verdict"), 0);
});

asUser("pairs: the opponent keeps to those that are printed", WIDE, async (user) => {
  await user.open({ view: "game", game: "juniper", n: "30" });
  const { verdict, proof } = JSON.parse((await user.saves("Download Certificate")).content);
  await user.press(verdict === "first" ? "Play second" : "Play first");
  const moves = await playOut(user);
  await user.sees(".status", /You cannot move, so I win/);
  if (verdict === "first") assert.equal(moves.shift(), proof.opening);
  assert.ok(moves.length >= 2);
  while (moves.length > 0) {
    const pair = moves.splice(0, 2).sort().join();
    assert.ok(proof.pairs.some((printed) => printed.toSorted().join() === pair), pair);
  }
});

asUser("typed game: it is played against its strategy, which punishes a slip", WIDE, async (user) => {
  await user.open({ view: "moves", puzzle: "param n >= 0\ncount stones = n\nmove for k in 1, 3, 4: stones -= k\nplay normal" });
  await user.press("n=10");
  await user.sees(".status", /^First/);
  await user.type("Or type a move", "take 2\n");
  await user.sees(".status", /no move “take 2”|cannot take 2/);
  await user.press("take 4 from stones");
  await user.sees(".status", /I play: take 4 from stones/);
  await user.press("Undo");
  await user.sees(".table", /Your move/);
  await user.press("Play second");
  await playOut(user);
  await user.sees(".status", /You cannot move, so I win/);
});
