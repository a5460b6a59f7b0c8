// The `.puzzle` language on one card. docs/language.md has all of it.
import { folded, make, tip } from "./dom.js";

/** @type {Record<string, [line: string, meaning: string][]>} */
const SUMMARY = {
  "What there is": [
    ["count red = 13, blue = 17", "numbers that never go below 0"],
    ["int x in 0..7 = 0", "an integer, here with a range"],
    ["row 7 of bit cup = 0", "cup[0] to cup[6]; also ring, and grid 3 x 4"],
    ["bag 1..20", "numbers on a blackboard"],
    ['board "oo./o.o"', "symbols on a board"],
    ['word "MI"', "a word to rewrite"],
    ["grid 8 x 8 of bit king = any", "an open start, which require lines restrict"],
    ["param n = 7", "a constant; param n >= 1 asks for every n"],
  ],
  "The moves": [
    ["move x += 2, y -= 1", "effects, which all happen at once"],
    ["move red + green -> 2 blue", "an exchange"],
    ["move for k in 1, 3, 4 if k < x: x -= k", "a choice, with a condition"],
    ["move for S in subsets(cup, 4): flip S", "also rows, columns, diagonals, blocks, runs"],
    ["move take a, b put a - b", "in a bag"],
    ['move "oo." -> "..o" in any direction', "on a board"],
    ['move "III" -> "U" anywhere', "in a word"],
  ],
  "The question": [
    ["goal x = 0 and all cup = 1", "can this be reached?"],
    ["goal forever", "can the moves go on without end?"],
    ["find sum(bag) when size = 1", "which values can it have then? Also: moves when stuck"],
    ["most sum(king)", "the best value; or least"],
    ["play normal", "who wins, if whoever cannot move loses? Or misere"],
  ],
};

export function languageSummary() {
  const parts = Object.entries(SUMMARY).flatMap(([heading, lines]) => [
    make("h2", {}, heading),
    make("dl", {}, ...lines.flatMap(([line, meaning]) => [make("dt", {}, make("code", {}, line)), make("dd", {}, meaning)])),
  ]);
  const summary = folded("The language in short", tip("One statement on each line. Opening lines that begin with # are the story."), ...parts);
  summary.className = "language";
  return summary;
}
