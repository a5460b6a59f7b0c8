// The links of the first release held the words of a command, as `w`, and its files, as `file:NAME`.

/** The keys of each family's words that follow no flag. @type {Record<string, string[]>} */
const POSITIONAL = {
  tile: ["board"],
  reach: ["piece", "from", "to"],
  tour: ["piece", "board"],
  slide: ["start"],
  moves: ["puzzle"],
  blackboard: ["n"],
  juniper: ["n"],
  graph: ["edges"],
  board: ["board"],
  wreath: ["n"],
};
const SWITCHES = ["count", "leftover", "closed", "shortest", "openings", "header", "question-only", "json", "quiet"];
/** @type {Record<string, string>} */
const RENAMED = { in: "moves", hint: "show", opening: "allow", colors: "colours", "time-limit": "seconds" };
/** What joins the values of a flag that is repeated. @type {Record<string, string>} */
const JOINED = { pieces: " ", remove: ",", set: ",", start: " " };

/** @param {URLSearchParams} fields @returns {Record<string, string>} */
export function fromWords(fields) {
  const [view = "", ...words] = fields.getAll("w");
  /** @type {Record<string, string>} */
  const state = { view, game: view === "game" ? (words.shift() ?? "") : "" };
  const kind = state.game || view;
  const positional = Object.hasOwn(POSITIONAL, kind) ? [...(POSITIONAL[kind] ?? [])] : [];

  /** @param {string} key @param {string} word */
  const put = (key, word) => {
    const file = fields.get(`file:${word}`);
    const isDocument = key === "puzzle" || key === "edges";
    if (file !== null && isDocument) state.name = word;
    const text = file === null ? word : isDocument ? file : file.trim().replace(/\s*\n\s*/g, "/");
    state[key] = Object.hasOwn(JOINED, key) && state[key] ? `${state[key]}${JOINED[key]}${text}` : text;
  };
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [, flag, attached] = /^--([a-z-]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (flag === undefined) put(positional.shift() ?? "start", word);
    else if (flag === "question-only") state.show = "question";
    else if (SWITCHES.includes(flag)) state[flag] = "yes";
    else if (flag === "piece" && view === "tile") put("pieces", attached ?? words.shift() ?? "");
    else put(Object.hasOwn(RENAMED, flag) ? (RENAMED[flag] ?? flag) : flag, attached ?? words.shift() ?? "");
  }
  return state;
}
