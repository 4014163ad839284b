// A comment's field. As she begins a sentence, it offers the saved comments that fit what she has typed.

import { h } from "../dom.js";
import { request } from "../server.js";
import { state, update } from "../state.js";
import { change } from "../sync.js";
import { say } from "../words.js";
import { field } from "./fields.js";
import { bringIntoView, button, chip, inRow, keepFocus, messages } from "./parts.js";

const MOST_OFFERED = 5;
const FEWEST_LETTERS = 2;
const SENTENCE_END = /[.!?\n]/;

/** @param {string} id */
const fieldOf = (id) => /** @type {HTMLTextAreaElement} */ (document.getElementById(id));

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** The sentence that she is in the middle of. @param {string} text @param {number} caret */
const begunSentence = (text, caret) => (text.slice(0, caret).split(SENTENCE_END).pop() ?? "").trimStart();

/** Those in which each of her words begins a word, in the order that they came. @param {SavedComment[]} saved @param {string} begun */
function fitting(saved, begun) {
  const typed = [...wordsOf(begun)];
  if (typed.join("").length < FEWEST_LETTERS) return [];
  const fits = (/** @type {SavedComment} */ { text }) =>
    typed.every((beginning) => wordsOf(text).some((word) => word.startsWith(beginning)));
  return saved.filter(fits).slice(0, MOST_OFFERED);
}

/** The words that she has selected in the field, or else its last sentence. @param {string} id @param {string} text */
function worthSaving(id, text) {
  const selected = text.slice(fieldOf(id).selectionStart, fieldOf(id).selectionEnd).trim();
  return (
    selected ||
    (text
      .trim()
      .split(/(?<=[.!?])\s+(?=\p{Lu})|\n+/u)
      .pop() ??
      "")
  );
}

/**
 * @param {string} id @param {string} label @param {string} text @param {(text: string) => unknown} onText
 * @param {object} options
 * @param {SavedComment[]} options.saved Most used first.
 * @param {Criterion[]} options.criteria
 * @param {number} options.rows
 * @param {number} options.maxlength
 * @param {string} [options.kind] Of a mark, whose whole comment is then what she saves.
 * @param {(saved: SavedComment) => unknown} [options.onInsert]
 * @param {() => unknown} [options.onEnter]
 */
export function commentField(id, label, text, onText, { saved, criteria, rows, maxlength, kind, onInsert, onEnter }) {
  const { caret, chosen, showsAll } =
    state.completing?.field === id ? state.completing : { caret: 0, chosen: 0, showsAll: false };
  const begun = showsAll ? "" : begunSentence(text, caret);
  const offered = showsAll ? saved : fitting(saved, begun);
  const insert = (/** @type {SavedComment} */ comment) => {
    const start = caret - begun.length;
    const inserted =
      (/\S$/.test(text.slice(0, start)) ? " " : "") + comment.text + (SENTENCE_END.test(comment.text.slice(-1)) ? " " : "\n");
    fieldOf(id).setSelectionRange(start, caret);
    // Only this way of writing in a field leaves it to Ctrl+Z to take back.
    document.execCommand("insertText", false, inserted);
    onInsert?.(comment);
    update({ completing: null });
    // Only the order of the offers depends on it.
    request("POST", `comments/${comment.id}/uses`).catch(() => {});
  };
  const showAll = () => {
    const at = document.activeElement === fieldOf(id) ? fieldOf(id).selectionEnd : text.length;
    update({ completing: { field: id, caret: at, chosen: 0, showsAll: true }, focus: id });
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (offered.length && step) {
      const following = (chosen + step + offered.length) % offered.length;
      update({ completing: { field: id, caret, showsAll, chosen: following } });
      bringIntoView(/** @type {HTMLElement} */ (document.getElementById(`${id}-offer-${following}`)));
    } else if (step === 1 && saved.length && fieldOf(id).selectionStart === text.length) showAll();
    else if (offered.length && event.key === "Enter") insert(offered[chosen] ?? offered[0]);
    else if (offered.length && event.key === "Escape") update({ completing: null });
    else if (onEnter && event.key === "Enter") onEnter();
    else return event.key.length > 1 && state.completing && update({ completing: null });
    event.preventDefault();
  };

  const option = (/** @type {SavedComment} */ comment, /** @type {number} */ at) => {
    const criterion = criteria.find((other) => other.id === comment.criterion);
    const props = {
      id: `${id}-offer-${at}`,
      role: "option",
      "aria-selected": at === chosen,
      onclick: () => insert(comment),
    };
    return h("li", props, criterion && chip(criterion.name, "mild"), comment.text);
  };
  const toSave = () => (kind ? text.trim() : worthSaving(id, text));
  const isNew = text.trim() && !saved.some((comment) => text.trimEnd().endsWith(comment.text));
  const bankPlace = `${id}-bank`;
  const save = () =>
    change(bankPlace, "POST", "comments", { text: toSave(), kind, criterion: kind && state.typed["dialog-criterion"] }, () =>
      update({ focus: id }),
    );
  const close = () => state.completing && update({ completing: null });
  return h(
    "div",
    { class: "commenting" },
    h(
      "div",
      {},
      field(id, label, {
        value: text,
        rows,
        maxlength,
        onkeydown,
        onblur: close,
        onmousedown: close,
        "aria-autocomplete": "list",
        "aria-controls": offered.length ? `${id}-offers` : null,
        "aria-activedescendant": offered.length ? `${id}-offer-${chosen}` : null,
        oninput: (entered, element) => {
          onText(entered);
          update({ completing: { field: id, caret: element.selectionStart ?? entered.length, chosen: 0 } });
        },
      }),
      offered.length > 0 &&
        h(
          "ul",
          {
            class: "offers",
            id: `${id}-offers`,
            role: "listbox",
            "aria-label": say("saved_comments"),
            mounted: bringIntoView,
            onmousedown: keepFocus,
            tabindex: -1,
          },
          offered.map(option),
        ),
    ),
    (isNew || saved.length > 0) &&
      inRow(
        saved.length > 0 && button(say("insert_saved"), showAll, { class: "plain", onmousedown: keepFocus }),
        isNew &&
          button(say("save_comment"), save, {
            key: "save",
            class: "plain",
            title: say(kind ? "save_comment_hint" : "save_sentence_hint"),
          }),
      ),
    messages(bankPlace),
  );
}
