// Every test of the page, in one browser that is started once.
import "./cases/site.js";
import "./cases/state.js";
import "./cases/tilings.js";
import "./cases/puzzles.js";
import "./cases/games.js";
import "./cases/files.js";
import "./cases/phone.js";
