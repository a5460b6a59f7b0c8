// Opening a file that is dropped on the page, or picked.
/** @import { State } from "./address.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Opened } from "./protocol.js" */
import { changed } from "./address.js";
import { Refused, faultOf, open } from "./client.js";
import { worded } from "./controls.js";

const MOST_MEGABYTES = 20;

/** The view that is open takes a file if it can, and keeps its other settings. @param {Opened} opened @param {string} name @param {State} now @returns {State} */
function stateFor({ certificate, puzzle, burr, board, position, graph }, name, now) {
  if (certificate) return { view: "check", name, certificate };
  if (puzzle !== undefined) return { view: "moves", name, puzzle };
  if (burr) return { view: "tile", name, board: burr };
  const isFlat = board?.grid === "square";
  if (position && (now.view === "slide" || !board)) return { view: "slide", start: position };
  if (graph && (!board || (now.view === "game" && now.game !== "board"))) return { view: "game", game: "graph", name, edges: graph };
  const drawing = { board: board?.drawing ?? "", remove: "", name: "", try: "", at: "", played: "" };
  if (isFlat && (now.view === "reach" || now.view === "tour" || now.game === "board")) return changed(now, drawing);
  if (isFlat && now.view === "tile" && (!now.grid || now.grid === "hex")) return changed(now, drawing);
  return changed({ view: "tile", grid: isFlat ? "" : (board?.grid ?? "") }, drawing);
}

/** @param {() => Desk | undefined} present @param {(state: State) => void} go */
export function takeFiles(present, go) {
  const [picker, note] = [document.querySelector(".opener input"), document.querySelector(".masthead .complaint")];
  /** @param {File | undefined} file */
  const take = async (file) => {
    if (!file) return;
    try {
      if (file.size > MOST_MEGABYTES * 1e6) throw new Refused({ message: `it is past the page's limit of ${MOST_MEGABYTES} MB` });
      if (present()?.news.work) present()?.stop();
      go(stateFor(await open(file), file.name, present()?.state ?? {}));
      note?.replaceChildren();
    } catch (error) {
      const fault = faultOf(error);
      note?.replaceChildren(`${file.name} was not opened. ${fault.place ? `Line ${fault.place.line}: ` : ""}${worded(fault)}`);
    }
  };
  if (picker instanceof HTMLInputElement) picker.onchange = () => take(picker.files?.[0]).finally(() => (picker.value = ""));
  addEventListener("hashchange", () => note?.replaceChildren());
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
}
