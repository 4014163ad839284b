// Fields and choices. The browser neither remembers what is typed in them nor sends it away for a spelling check.

import { h, targetOf } from "../dom.js";
import { prefer } from "../outbox.js";
import { preferences, put, state } from "../state.js";
import { say } from "../words.js";
import { messages, submitting } from "./parts.js";

/** @typedef {import("../dom.js").Props} Props */

const NAME_CHARS = 200;

/** @param {string} id @param {any} fallback */
export const typed = (id, fallback = "") => state.typed[id] ?? fallback;

/** @param {string} id @param {unknown} [value] */
export function setTyped(id, value) {
  put("typed", id, value);
  put("errors", id);
}

/**
 * A text field, with `rows` for a long one. Unless it has an `oninput`, what she types is kept under its id,
 * and the page says that it is unsaved.
 * @param {string} id @param {string} label
 * @param {Props & { value?: string, hint?: string, oninput?: (text: string, element: HTMLInputElement) => unknown }} options
 */
export function field(id, label, { value = "", hint, oninput, ...props } = {}) {
  const error = state.errors[id];
  const text = oninput ? value : typed(id, value);
  const onInput = oninput ?? ((entered) => setTyped(id, entered === value ? undefined : entered));
  return h(
    "div",
    { class: "field" },
    h("label", { for: id }, label),
    h(props.rows ? "textarea" : "input", {
      maxlength: props.rows ? null : NAME_CHARS,
      "data-unsaved": text !== value,
      ...props,
      id,
      key: id,
      value: text,
      autocomplete: "off",
      spellcheck: "false",
      "aria-invalid": error ? true : null,
      "aria-describedby": error ? `${id}-error` : hint && `${id}-hint`,
      oninput: (/** @type {Event} */ event) => onInput(targetOf(event).value, targetOf(event)),
    }),
    hint && h("p", { class: "note", id: `${id}-hint` }, hint),
    messages(id),
  );
}

/**
 * A field that is saved when she leaves it or presses Enter. Her typing stays until the server has taken it.
 * @param {string} id @param {string} label @param {string} value
 * @param {(text: string) => Promise<unknown>} save Gives something if it went well. @param {Props} props
 */
export function savedField(id, label, value, save, { required, ...props } = {}) {
  const commit = async () => {
    const text = state.typed[id];
    if (text === undefined) return;
    const isDone = (required && !text.trim()) || (await save(text));
    if (isDone && state.typed[id] === text) put("typed", id);
  };
  return h("form", { onsubmit: submitting(commit), novalidate: true }, field(id, label, { ...props, value, onblur: commit }));
}

/** @param {(string | number)[][]} options As [value, label]. @param {unknown} value @param {(value: string) => unknown} onchange @param {Props} props */
export function select(options, value, onchange, props = {}) {
  return h(
    "select",
    { ...props, value, onchange: (/** @type {Event} */ event) => onchange(targetOf(event).value) },
    options.map(([option, label]) => h("option", { value: String(option) }, label)),
  );
}

/** @param {string} id @param {string} label @param {(string | number)[][]} options @param {unknown} value @param {(value: string) => unknown} [onchange] */
export function choice(id, label, options, value, onchange = (chosen) => setTyped(id, chosen)) {
  return h("div", { class: "field" }, h("label", { for: id }, label), select(options, value, onchange, { id }), messages(id));
}

/** @param {Named[]} named */
export const optionsOf = (named) => named.map(({ id, name }) => [id, name]);

/** @param {string} label @param {boolean} checked @param {(isOn: boolean) => unknown} onchange @param {Props} props */
export function checkbox(label, checked, onchange, props = {}) {
  const input = h("input", {
    type: "checkbox",
    ...props,
    checked,
    onchange: (/** @type {Event} */ event) => onchange(targetOf(event).checked),
  });
  return h("label", { class: "check" }, input, label);
}

/** @param {string} legend @param {...unknown} content */
export const fieldset = (legend, ...content) => h("fieldset", {}, h("legend", {}, legend), content);

/** @param {Switch} name */
export const preference = (name) => checkbox(say(name), preferences()[name], (isOn) => prefer({ [name]: isOn }));
