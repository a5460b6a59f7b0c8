import assert from "node:assert/strict";
import { WIDE, asUser } from "../user.js";

asUser("journey: its squares are pressed, and a colouring is judged", WIDE, async (user) => {
  await user.open({ view: "reach", piece: "bishop", from: "a1", to: "a8" });
  await user.press("h8");
  await user.sees(".status", /Possible.*from a1 to h8/);
  for (const name of ["Start", "b1"]) await user.press(name);
  await user.type("Try your own", "ab/ba");
  await user.sees(".result", /the start, b1.*the goal, h8.*Your colouring proves it/s);
  await user.type("Try your own", "a/b");
  await user.sees(".status", /a move breaks it/);
});

asUser("sliding: a slide or a scramble keeps the parity, and a swap changes it", WIDE, async (user) => {
  await user.open({ view: "slide", start: "1,2,3,4/5,6,7,8/9,10,11,12/13,15,14,0" });
  await user.sees(".parity", /odd/);
  await user.press("12");
  await user.sees(".result", /9 10 11 0\/13 15 14 12/);
  for (const name of ["Swap two", "1", "7"]) await user.press(name);
  await user.sees(".result", /7 2 3 4\/5 6 1 8.*Possible/s);
  await user.press("Scramble");
  await user.sees(".parity", /even/);
  assert.ok(await user.page.$eval(".result pre", (moves) => moves.scrollWidth <= moves.clientWidth), "the moves are clipped");
  await user.choose("Goal", "spiral");
  await user.choose("Size", "3x4");
  await user.sees(".status", /3x4 position is already the goal snail/);
  for (const name of ["Scramble", "Reset"]) await user.press(name);
  await user.sees(".status", /already the goal/);
});

asUser("parity: during a long solve it is that of the present position", WIDE, async (user) => {
  await user.open({ view: "slide", start: "0,24,23,22,21/20,19,18,17,16/15,14,13,12,11/10,9,8,7,6/5,4,3,1,2", shortest: "yes" });
  await user.sees(".parity", /odd/);
  for (const name of ["Swap two", "1", "2"]) await user.press(name);
  await user.find("Stop");
  assert.match(await user.text(".parity"), /even/);
});

asUser("moves: a fault is marked where it is, and the text can be saved for the command", WIDE, async (user) => {
  await user.open({ view: "moves" });
  await user.press("New");
  await user.type("Try your own", "frog mod 3");
  await user.sees(".status", /Your formula does not prove it/);
  await user.type("Try your own", "");
  await user.type("The puzzle's text", "param n = 8\ncount red = 3\nmove red += 2\ngoal rad = n");
  await user.sees(".editor mark", /^rad$/);
  await user.sees(".complaint", /Line 4/);
  const text = "param n = 8\ncount red = 3\nmove red += 2\ngoal red = n";
  await user.type("The puzzle's text", text);
  await user.type("Parameters", "n = 9");
  await user.sees(".status", /^Possible/);
  await user.sees(".command code", /^impasse moves my.puzzle --set n=9$/);
  assert.deepEqual(await user.saves("Save my.puzzle, which it reads"), { name: "my.puzzle", content: text });
});

asUser("wreath: its counts are met or refuted", WIDE, async (user) => {
  await user.open({ view: "wreath", n: "8" });
  await user.sees(".status", /^Impossible/);
  await user.type("Vertices", "9");
  await user.type("Ribbons", "17,10,3,2,2,2");
  await user.sees(".result", /sky blue: 2 edges/);
});
