// Small pieces that several views use.

import { classes, h, targetOf } from "../dom.js";
import { chosenFiles } from "../files.js";
import { neighbours } from "../order.js";
import { go } from "../routes.js";
import { download } from "../server.js";
import { put, state } from "../state.js";
import { attempt } from "../sync.js";
import { gradeText, inEachLanguage, say, spoken } from "../words.js";

/** @typedef {import("../dom.js").Props} Props */

/** @param {string} text */
export const title = (text) => h("h1", { id: "title", tabindex: -1 }, text);

/** @param {string} id @param {string} heading @param {...unknown} content */
export function card(id, heading, ...content) {
  return h(
    "section",
    { class: "card", key: id, id, tabindex: -1, "aria-labelledby": `${id}-title` },
    h("h2", { id: `${id}-title`, tabindex: -1 }, heading),
    content,
  );
}

/** @param {...unknown} content */
export const note = (...content) => h("p", { class: "note" }, content);

/** @param {...unknown} content */
export const notice = (...content) => h("p", { class: "notice" }, content);

/** @param {...unknown} content */
export const inRow = (...content) => h("div", { class: "row" }, content);

/** @param {...unknown} content */
export const stack = (...content) => h("div", { class: "stack" }, content);

/** @param {unknown[]} left @param {unknown[]} right */
export const twoColumns = (left, right) => h("div", { class: "columns even" }, stack(left), stack(right));

/** @param {string} href @param {unknown} label @param {Props} props */
export const link = (href, label, props = {}) => h("a", { href, ...props }, label);

/** @param {string} href @param {string} label */
export const backLink = (href, label) => h("a", { href, class: "back" }, h("span", { "aria-hidden": true }, "← "), label);

/** Closed until she asks for it. @param {string} key @param {unknown} summary @param {...unknown} content */
export const folded = (key, summary, ...content) =>
  h("details", { key, id: key }, h("summary", {}, summary), h("div", { class: "stack tight" }, content));

/** One line for each item, with what can be done to it at the right. @param {{ key: string, text: unknown, actions?: unknown }[]} items */
export function lines(items) {
  const line = (/** @type {(typeof items)[0]} */ { key, text, actions }) =>
    h("li", { key }, h("span", { class: "grow" }, text), h("span", { class: "row end" }, actions));
  return items.length > 0 && h("ul", { class: "lines" }, items.map(line));
}

/** A table that may be wider than the screen. @param {string} label @param {unknown} table */
export const scrolling = (label, table) =>
  h("div", { class: "scrolling", role: "group", tabindex: 0, "aria-label": label }, table);

/**
 * `disabled` would drop the focus, so a button that is `off` says so and does nothing.
 * @param {unknown} label @param {() => unknown} onclick @param {Props} props
 */
export function button(label, onclick, { off, ...props } = {}) {
  return h(
    "button",
    { type: "button", ...props, "aria-disabled": off ? true : null, onclick: off ? null : () => onclick() },
    label,
  );
}

/** One of many alike, so its name says what it is about. @param {string} label @param {string} subject @param {() => unknown} onclick */
export const buttonFor = (label, subject, onclick) =>
  button(label, onclick, { class: "small", "aria-label": `${label}: ${subject}` });

/** @param {string} id @param {string} label @param {(files: import("../files.js").Chosen[]) => unknown} onfiles @param {Props} input */
export function fileButton(id, label, onfiles, { class: look, ...input } = {}) {
  const onchange = (/** @type {Event} */ event) => {
    const files = chosenFiles(targetOf(event).files);
    targetOf(event).value = "";
    if (files.length) onfiles(files);
  };
  return [
    button(label, () => document.getElementById(id)?.click(), { class: look }),
    h("input", { ...input, id, type: "file", hidden: true, onchange }),
  ];
}

/** @param {string} label @param {string | (() => string)} path @param {string} place @param {string} [look] */
export function downloadButton(label, path, place, look) {
  const save = async () =>
    put("notices", place, [inEachLanguage("downloaded", { file: await download(typeof path === "string" ? path : path()) })]);
  return button(label, () => attempt(place, save), { class: look, off: state.busy[place] });
}

/** @param {HTMLElement} element */
export const bringIntoView = (element) => element.scrollIntoView({ block: "nearest" });

/** What has gone wrong at a place, and what there is to tell there. @param {string} place */
export function messages(place) {
  const error = state.errors[place];
  return [
    error &&
      h("p", { class: "notice error", role: "alert", id: `${place}-error`, mounted: bringIntoView }, spoken(error.messages)),
    h(
      "div",
      { role: "status", class: "notices" },
      (state.notices[place] ?? []).map((message) => notice(spoken(message))),
    ),
  ];
}

/** @param {string} label @param {{ done?: number, total?: number }} progress */
export const working = (label, { done, total } = {}) =>
  h("label", { class: "working" }, h("span", {}, label), h("progress", { max: total || null, value: total ? done : null }));

export const loading = () => h("p", { class: "note waiting", key: "loading" }, say("loading"));

/** @param {number} done @param {number} total */
export const meter = (done, total) =>
  h("span", { class: "meter", "aria-hidden": true, vars: { share: total ? done / total : 0 } });

/** @param {string} grade @param {string} [look] */
export const badge = (grade, look) => h("span", { class: classes("badge", look) }, gradeText(grade));

/** @param {{ low: string, high: string }} suggested */
export const range = ({ low, high }) => (low === high ? low : `${low}–${high}`);

/** @param {string} text @param {string} [look] */
export const chip = (text, look) => h("span", { class: classes("chip", look) }, text);

/** A page that the server has made, in a frame of its own height where nothing can run. @param {string} label @param {string} html */
export function framed(label, html) {
  const onload = (/** @type {Event} */ { target }) => {
    const frame = /** @type {HTMLIFrameElement} */ (target);
    const root = frame.contentDocument?.documentElement;
    if (root)
      new ResizeObserver(() => root.isConnected && root.offsetHeight && (frame.height = String(root.offsetHeight + 1))).observe(
        root,
      );
  };
  return h("iframe", { id: "framed", title: label, sandbox: "allow-same-origin allow-modals", srcdoc: html, onload });
}

/** Prints what `framed` shows. @param {string} [look] */
export const printButton = (look) =>
  button(
    say("print"),
    () => /** @type {HTMLIFrameElement | null} */ (document.getElementById("framed"))?.contentWindow?.print(),
    { class: look },
  );

/** As a button's `onmousedown`, it leaves the focus and the selection as they are. @param {Event} event */
export const keepFocus = (event) => event.preventDefault();

/**
 * To the essay before and the one after. The arrow keys press these buttons.
 * @param {Row[]} rows @param {Row} row @param {(row: Row) => string} linkOf
 */
export function steps(rows, row, linkOf) {
  const { position, previous, following } = neighbours(rows, row.id);
  const step = (/** @type {string} */ sign, /** @type {string} */ id, /** @type {Row} */ other) =>
    button(sign, () => go(linkOf(other)), { id, off: !other, class: "repeatable", "aria-label": say(id), title: say(id) });
  return h(
    "div",
    { class: "row steps-between" },
    step("←", "previous", previous),
    note(say("position", { position: position + 1, total: rows.length })),
    step("→", "next", following),
  );
}

/** @param {() => unknown} action */
export const submitting = (action) => (/** @type {Event} */ event) => {
  event.preventDefault();
  action();
};
