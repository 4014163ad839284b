// Dialogs, and questions before what can't be undone.

import { h } from "../dom.js";
import { state, update } from "../state.js";
import { inEachLanguage, say, spoken } from "../words.js";
import { button, messages, submitting } from "./parts.js";

/** The ids of a dialog's fields begin so. What was typed in them goes with the dialog. */
const FIELDS = "dialog-";

/** @type {Record<string, unknown>} What the open dialog's fields started with. */
let atOpening = {};

const withoutFields = () => Object.fromEntries(Object.entries(state.typed).filter(([id]) => !id.startsWith(FIELDS)));

/** @param {() => unknown} dialog @param {Record<string, unknown>} typed What its fields start with. */
export function openDialog(dialog, typed = {}) {
  atOpening = typed;
  const errors = Object.entries(state.errors).filter(([place]) => !place.startsWith("dialog"));
  update({ dialog, typed: { ...withoutFields(), ...typed }, errors: Object.fromEntries(errors), advice: null, completing: null });
}

/** The browser then gives the focus back to where it was. */
export function closeDialog() {
  /** @type {HTMLDialogElement | null} */ (document.getElementById("dialog"))?.close();
  update({ dialog: null, typed: withoutFields() });
}

/** Whether closing the dialog would lose sentences of hers. */
export function hasWritingInDialog() {
  const fields = /** @type {NodeListOf<HTMLTextAreaElement>} */ (document.querySelectorAll("#dialog textarea"));
  return [...fields].some(({ id, value }) => value.trim() && state.typed[id] !== atOpening[id]);
}

const showModal = (/** @type {HTMLDialogElement} */ element) => element.showModal();

/**
 * A form in a dialog. A refusal for it belongs at the place `dialog`.
 * @param {{ heading: string, action?: string, submit?: () => unknown, isWide?: boolean, other?: unknown }} about @param {...unknown} content
 */
export function dialog({ heading, action, submit = closeDialog, isWide, other }, ...content) {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submitting(submit)(event);
    // Escape is also how she leaves the essay's comment, which is saved.
    else if (event.key === "Escape" && !event.defaultPrevented && hasWritingInDialog())
      submitting(() => askToDiscard(closeDialog))(event);
  };
  // The event comes late, when another dialog may have been opened.
  const onclose = (/** @type {Event} */ { target }) => target === document.getElementById("dialog") && closeDialog();
  return h(
    "dialog",
    { id: "dialog", key: heading, class: isWide ? "wide" : null, "aria-labelledby": "dialog-title", mounted: showModal, onclose },
    h(
      "form",
      { onsubmit: submitting(submit), onkeydown, novalidate: true },
      h("h2", { id: "dialog-title" }, heading),
      content,
      messages("dialog"),
      h(
        "div",
        { class: "row end" },
        other && h("div", { class: "other" }, other),
        button(say(action ? "cancel" : "close"), closeDialog),
        action && h("button", { class: "primary" }, action),
      ),
    ),
  );
}

/** @param {string} question @param {string} confirm @param {() => unknown} action @param {Record<string, unknown>} [values] */
export const askFirst = (question, confirm, action, values) =>
  update({ question: { text: inEachLanguage(question, values), confirm, action } });

/** @param {() => unknown} discard */
export const askToDiscard = (discard) => askFirst("discard_question", "discard", discard);

/** @param {NonNullable<typeof state.question>} question */
export function questionDialog({ text, confirm, action }) {
  const close = () => {
    /** @type {HTMLDialogElement | null} */ (document.getElementById("question"))?.close();
    update({ question: null });
  };
  const agree = () => {
    close();
    action();
  };
  const onclose = (/** @type {Event} */ { target }) => target === document.getElementById("question") && close();
  return h(
    "dialog",
    {
      id: "question",
      key: "question",
      "aria-labelledby": "question-title",
      "aria-describedby": "question-text",
      mounted: showModal,
      onclose,
    },
    h(
      "form",
      { onsubmit: submitting(agree) },
      h("h2", { id: "question-title" }, say("are_you_sure")),
      h("p", { id: "question-text" }, spoken(text)),
      h(
        "div",
        { class: "row end" },
        button(say("cancel"), close, { autofocus: true }),
        h("button", { class: "danger solid" }, say(confirm)),
      ),
    ),
  );
}
