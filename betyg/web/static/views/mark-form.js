// The form for a mark of her own. She selects the words in the text, or types them.

import { rubricOf } from "../assessing.js";
import { h } from "../dom.js";
import { edit } from "../outbox.js";
import { textOf } from "../segments.js";
import { refusal } from "../server.js";
import { current, newId, put, state, update } from "../state.js";
import { change } from "../sync.js";
import { say } from "../words.js";
import { commentField } from "./comment-field.js";
import { closeDialog, dialog, openDialog } from "./dialogs.js";
import { checkbox, choice, field, fieldset, optionsOf, setTyped, typed } from "./fields.js";
import { button } from "./parts.js";

const CONTEXT_CHARS = 20;
const MOST_PLACES = 200;
const COMMENT_CHARS = 1000;

/** @param {string} essay */
export function startMark(essay) {
  const { start, phrase = "" } = state.selection ?? {};
  openForm(essay, newId(), { phrase, start, kind: "comment" });
}

/** @param {string} essay @param {Mark} mark */
export function editMark(essay, { id, end, correction, ...mark }) {
  const phrase = textOf(current().assignment?.essays[essay]?.text ?? "", { start: mark.start, end });
  openForm(essay, id, { ...mark, phrase, correction: correction ?? "", strike: correction === "" });
}

/** @param {OpenEssay} essay @param {string} id @param {string} place @param {() => unknown} [then] */
export const removeMark = ({ draft }, id, place, then) => change(place, "DELETE", `drafts/${draft}/marks/${id}`, undefined, then);

/** @param {string} essay @param {string} id @param {Record<string, unknown>} values */
function openForm(essay, id, values) {
  openDialog(
    () => markForm(essay, id),
    Object.fromEntries(Object.entries(values).map(([name, value]) => [`dialog-${name}`, value])),
  );
  update({ focus: values.phrase ? "dialog-comment" : "dialog-phrase" });
}

/** Where the phrase stands, each place with the words around it. @param {string} phrase @param {string} text @param {number} wanted */
function placesOf(phrase, text, wanted) {
  const places = [];
  for (let at = -1, counted = 0, start = 0; phrase && (at = text.indexOf(phrase, at + 1)) >= 0; counted = at) {
    start += [...text.slice(counted, at)].length;
    const around = text.slice(Math.max(0, at - CONTEXT_CHARS), at + phrase.length + CONTEXT_CHARS);
    if (places.length < MOST_PLACES || start === wanted) places.push({ start, around: `…${around}…` });
  }
  return places;
}

/** @param {string} essayId @param {string} id */
function markForm(essayId, id) {
  const { assignment, setup } = current();
  const [row, essay] = [assignment?.rows.find((other) => other.id === essayId), assignment?.essays[essayId]];
  if (!assignment || !row || !essay) return null;
  const phrase = typed("dialog-phrase").trim();
  const wanted = Number(typed("dialog-start", -1));
  const places = placesOf(phrase, essay.text, wanted);
  const start = (places.find((place) => place.start === wanted) ?? places[0])?.start;
  const kind = typed("dialog-kind");
  const isLanguage = kind === "language";
  const criteria = rubricOf(row, assignment.about)?.criteria ?? [];
  const submit = () => {
    if (start === undefined) return put("errors", "dialog-phrase", refusal("nothing_marked"));
    const correction = isLanguage ? (typed("dialog-strike") ? "" : typed("dialog-correction").trim() || null) : null;
    const mark = {
      start,
      end: start + [...phrase].length,
      kind,
      correction,
      comment: typed("dialog-comment").trim(),
      topic: isLanguage ? typed("dialog-topic") : "",
      criterion: typed("dialog-criterion"),
    };
    edit(`drafts/${essay.draft}/marks/${id}`, mark, { method: "PUT", place: "marks" });
    getSelection()?.removeAllRanges();
    closeDialog();
  };
  const onInsert = (/** @type {SavedComment} */ saved) => {
    if (saved.kind) setTyped("dialog-kind", saved.kind);
    if (criteria.some((criterion) => criterion.id === saved.criterion)) setTyped("dialog-criterion", saved.criterion);
  };
  const topics = [...new Set([...assignment.about.topics, typed("dialog-topic")])].filter(Boolean);
  const kindChoice = (/** @type {string} */ option) =>
    checkbox(say(`kind_${option}`), option === kind, () => setTyped("dialog-kind", option), { type: "radio", name: "kind" });
  const remove =
    essay.marks.some((mark) => mark.id === id) &&
    button(say("remove"), () => removeMark(essay, id, "dialog", closeDialog), { class: "danger" });
  return dialog(
    { heading: say("own_mark"), action: say("save"), submit, other: remove },
    field("dialog-phrase", say("mark_phrase"), { rows: phrase.includes("\n") ? 3 : null, maxlength: null }),
    places.length > 1 &&
      choice(
        "dialog-start",
        say("mark_place"),
        places.map((place) => [place.start, place.around]),
        start,
      ),
    commentField("dialog-comment", say("mark_comment"), typed("dialog-comment"), (text) => setTyped("dialog-comment", text), {
      saved: assignment.comments,
      criteria,
      kind,
      onInsert,
      onEnter: submit,
      rows: 2,
      maxlength: COMMENT_CHARS,
    }),
    fieldset(say("mark_kind"), h("div", { class: "pills" }, setup.mark_kinds.map(kindChoice))),
    isLanguage && [
      h(
        "div",
        { class: "pair" },
        !typed("dialog-strike") && field("dialog-correction", say("mark_correction")),
        choice(
          "dialog-topic",
          say("mark_topic"),
          [["", say("topic_other")], ...topics.map((topic) => [topic, topic])],
          typed("dialog-topic"),
        ),
      ),
      checkbox(say("mark_strike"), typed("dialog-strike", false), (isOn) => setTyped("dialog-strike", isOn)),
    ],
    criteria.length > 0 &&
      choice(
        "dialog-criterion",
        say("criterion"),
        [["", say("no_criterion")], ...optionsOf(criteria)],
        typed("dialog-criterion"),
      ),
  );
}
