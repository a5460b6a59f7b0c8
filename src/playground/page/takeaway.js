// What can be taken from the page: the files of an answer, its link, and the command that asks the same.
/** @import { State } from "./address.js" */
/** @import { Desk } from "./desk.js" */
import { fitsAddress } from "./address.js";
import { faultOf, file } from "./client.js";
import { worded } from "./controls.js";
import { button, make, row, save, say, tip, whenNew } from "./dom.js";
import { rasterised } from "./png.js";
import { wantedBy } from "./question.js";

const FORMS = { svg: "SVG", png: "PNG", tex: "TeX", html: "HTML", json: "Certificate" };

/** A name that tells puzzles apart, and a sheet from its key. @param {State} state @param {string} form */
function nameFor({ view, name, game, piece, board, pieces, n, at, show }, form) {
  const about = name ? [name.replace(/\.\w+$/, "")] : [game ?? view, piece, board, pieces, n];
  const plain = [...about, at].filter((part) => part && part.length <= 40 && !/[#/]/.test(part));
  const stem = plain.join("-").replace(/=/g, "").replace(/[^\p{L}\p{N}]+/gu, "-") || "puzzle";
  return `${stem}-${form === "json" ? "certificate" : show === "question" ? "question" : show ? `hint-${show}` : "answer"}.${form}`;
}

/** @param {Desk} desk */
export function downloads(desk) {
  const note = Object.assign(tip(""), { role: "status" });
  let making = new AbortController();
  /** @param {string} form @param {string} title */
  const download = async (form, title) => {
    const { state } = desk;
    if (form === "json" && state.show) return say(note, "A certificate holds the whole answer. Show that first.");
    making.abort();
    const { signal } = (making = new AbortController());
    say(note, `Making the ${title} file…`);
    try {
      const made = await file(wantedBy(state), form === "png" ? "svg" : form, { signal });
      save(form === "png" ? await rasterised(made) : made, nameFor(state, form));
      say(note, `Saved as ${nameFor(state, form)}.`);
    } catch (error) {
      if (!signal.aborted) say(note, `Nothing was saved. ${worded(faultOf(error))}`);
    }
  };
  const forget = whenNew(() => {
    making.abort();
    say(note, "");
  });
  desk.follow(() => forget(desk.asked.all));
  desk.left.addEventListener("abort", () => making.abort());

  const buttons = Object.entries(FORMS).map(([form, title]) => button(title, () => download(form, title), { ariaLabel: `Download ${title}` }));
  const share = button("Copy link", async () => {
    if (!fitsAddress(desk.state)) return say(note, "This is too large for a link. Send its file instead.");
    try {
      await navigator.clipboard.writeText(location.href);
      say(note, "The link is copied.");
    } catch {
      say(note, "Copy the link from the address bar.");
    }
  });
  return make("div", { className: "field away" }, make("span", {}, "Take it away"), row(...buttons, share), note);
}

/** @param {Desk} desk */
export function command(desk) {
  const [line, files] = [make("code"), row()];
  const element = make("div", { className: "command" }, "The same in a terminal", line, files);
  const offer = whenNew((/** @type {Record<string, string>} */ texts) => {
    files.replaceChildren(...Object.entries(texts).map(([name, text]) => button(`Save ${name}, which it reads`, () => save(new Blob([text]), name))));
  });
  desk.follow((_, { reading }) => {
    element.hidden = !reading?.command;
    say(line, reading?.command ?? "");
    offer(reading?.files ?? {});
  });
  return element;
}
