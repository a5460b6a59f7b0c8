// Controls that show a part of the state, and change it.
/** @import { State } from "./address.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Fault } from "./protocol.js" */
import { button, capital, labelled, make, row, say, stack, whenNew } from "./dom.js";

let complaints = 0;

/** A fault and its remedy, as sentences. @param {Fault} fault */
export function worded({ message, help }) {
  const sentences = (help ? [message, help] : [message]).map((part) => capital(part).replace(/[^.?!]$/, "$&."));
  return sentences.join(" ").replace(/`([^`]*)`/g, "“$1”");
}

/** Where the faults of one key are told. @param {Desk} desk @param {string} key @param {HTMLElement} [control] */
export function complaint(desk, key, control) {
  const note = make("p", { className: "complaint", id: `complaint-${++complaints}` });
  control?.setAttribute("aria-describedby", note.id);
  desk.follow((_, { fault }) => {
    const own = fault?.field === key ? fault : undefined;
    const line = own?.place && control instanceof HTMLTextAreaElement ? `Line ${own.place.line}: ` : "";
    say(note, own ? line + worded(own) : "");
    if (control) control.ariaInvalid = `${Boolean(own)}`;
    if (own) note.closest("details")?.setAttribute("open", "");
  });
  return note;
}

/**
 * A box whose text is worked out from the state.
 * @param {Desk} desk @param {string} label @param {(state: State) => string} text @param {(typed: string) => void} typed
 * @param {Partial<HTMLInputElement>} [properties]
 */
export function box(desk, label, text, typed, properties = {}) {
  const input = make("input", { spellcheck: false, autocapitalize: "off", autocomplete: "off", ...properties });
  let isTyping = false;
  input.addEventListener("input", () => {
    isTyping = true;
    typed(input.value);
    isTyping = false;
  });
  input.addEventListener("blur", () => desk.pause());
  // What has just been typed may be spelt otherwise in the state, and must not change under the fingers.
  const show = whenNew((/** @type {string} */ value) => isTyping || (input.value = value));
  desk.follow((state) => show(text(state)));
  return { input, element: labelled(label, input) };
}

/** A box for one key, above its faults. @param {Desk} desk @param {string} label @param {string} key @param {Partial<HTMLInputElement>} [properties] */
export function field(desk, label, key, properties = {}) {
  const typed = (/** @type {string} */ value) => desk.change({ [key]: value }, key);
  const { input, element } = box(desk, label, (state) => state[key] ?? "", typed, { name: key, ...properties });
  return make("div", { className: "entry" }, element, complaint(desk, key, input));
}

/**
 * A list whose choice is worked out from the state.
 * @param {Desk} desk @param {string} label @param {Record<string, string>} choices The text of each value.
 * @param {(state: State) => string} value @param {(value: string) => void} chosen
 */
export function select(desk, label, choices, value, chosen) {
  const list = make("select");
  list.addEventListener("change", () => chosen(list.value));
  const show = whenNew((/** @type {string} */ now) => {
    const all = Object.entries(Object.hasOwn(choices, now) ? choices : { ...choices, [now]: now });
    // An object lists its numeric keys first, but the usual choice belongs at the top.
    all.sort(([one], [other]) => Number(/^\d/.test(one)) - Number(/^\d/.test(other)));
    list.replaceChildren(...all.map(([key, text]) => new Option(text, key, false, key === now)));
  });
  desk.follow((state) => show(value(state)));
  return labelled(label, list);
}

/** A list for one key. @param {Desk} desk @param {string} label @param {string} key @param {Record<string, string>} choices */
export function choice(desk, label, key, choices) {
  const list = select(desk, label, choices, (state) => state[key] ?? "", (value) => desk.change({ [key]: value }));
  return make("div", { className: "entry" }, list, complaint(desk, key));
}

/** @param {Desk} desk @param {string} label @param {string} key @param {string} [on] The key's text when the box is ticked. */
export function checkbox(desk, label, key, on = "yes") {
  const input = make("input", { type: "checkbox", name: key });
  input.addEventListener("change", () => desk.change({ [key]: input.checked ? on : "" }));
  desk.follow((state) => (input.checked = Boolean(state[key])));
  return make("label", { className: "check" }, input, label);
}

/** Buttons of which one is pressed. @param {Desk} desk @param {string} label @param {string} key @param {[value: string, text: string][]} choices */
export function switches(desk, label, key, choices) {
  const buttons = choices.map(([value, text]) => {
    const one = button(text, () => desk.change({ [key]: value }), { className: "chip", value });
    desk.follow((state) => (one.ariaPressed = `${(state[key] ?? "") === value}`));
    return one;
  });
  return Object.assign(row(...buttons), { role: "group", ariaLabel: label });
}

/** Controls that are there only in some states. @param {Desk} desk @param {(state: State) => unknown} applies @param {Node[]} children */
export function when(desk, applies, ...children) {
  const group = stack(...children);
  desk.follow((state) => (group.hidden = !applies(state)));
  return group;
}

/** Boxes for keys that only a link or a file sets. Each stays once it has appeared. @param {Desk} desk @param {Record<string, string>} labels */
export function rare(desk, labels) {
  return Object.entries(labels).map(([key, label]) => {
    let wasSet = false;
    return when(desk, (state) => (wasSet ||= Boolean(state[key])), field(desk, label, key));
  });
}
