// Beside the text: her grade and comment, and after them what others say.

import { nextStep, placeOf, rubricOf, setComment } from "../assessing.js";
import { h } from "../dom.js";
import { prefer } from "../outbox.js";
import { go, linkTo } from "../routes.js";
import { change } from "../sync.js";
import { gradeText, say } from "../words.js";
import { commentField } from "./comment-field.js";
import { criteria, openWholeRubric } from "./criteria.js";
import { choice } from "./fields.js";
import { gradeKeys } from "./grade-keys.js";
import { badge, button, folded, link } from "./parts.js";
import { rubricName } from "./rubrics.js";
import { settling } from "./settling.js";
import { areSuggestionsOn, suggestionCard } from "./suggestion.js";

const MOST_KEYS_SHOWN = 6;

/** @param {Row} row @param {OpenEssay | undefined} essay @param {OpenAssignment} assignment @param {Overview} overview */
export function gradePanel(row, essay, assignment, overview) {
  const { about, comments, examples } = assignment;
  const { preferences, setup } = overview;
  const rubric = rubricOf(row, about);
  const step = nextStep(assignment, undefined, row.id);
  const example = (/** @type {OpenAssignment["examples"][0]} */ { id, name, grade }) =>
    h("p", { key: id }, badge(grade, "other"), " ", link(linkTo(about.id, "compare", row.id, id), name));
  return h(
    "section",
    { class: "panel", id: "grade-panel", tabindex: -1, "aria-labelledby": "own-title" },
    h(
      "div",
      { class: "card" },
      h("h2", { id: "own-title" }, say("heading_grade")),
      gradeKeys(row, about, say("own_for", row)),
      h("p", { class: "unseen", role: "status" }, row.grade && say("grade_is", { grade: gradeText(row.grade) })),
      commentField(placeOf("comment", row), say("comment"), row.comment, (text) => setComment(row, text), {
        saved: comments,
        criteria: rubric?.criteria ?? [],
        rows: 3,
        maxlength: setup.comment_chars,
      }),
      rubric && rubric.criteria.length > 0 && rubricPart(row, rubric, about, preferences),
      button(say(step.label), () => go(step.link), { class: row.grade ? "primary" : null, "aria-keyshortcuts": "Control+Enter" }),
    ),
    essay && settling(row, essay, assignment, setup),
    areSuggestionsOn(overview) && suggestionCard(row, essay, assignment),
    examples.length > 0 && h("div", { class: "card" }, folded("beside", say("read_beside"), examples.map(example))),
    preferences.shortcuts && shortcuts(about, Boolean(rubric && (rubric.levels.length || preferences.show_criteria))),
  );
}

/** @param {Row} row @param {Rubric} rubric @param {About} about @param {Preferences} preferences */
function rubricPart(row, rubric, about, { show_criteria }) {
  const toggle = (/** @type {Event} */ event) => {
    event.preventDefault();
    prefer({ show_criteria: !show_criteria });
  };
  return h(
    "details",
    { open: show_criteria },
    h("summary", { onclick: toggle }, say(rubric.levels.length ? "rubric" : "criteria_optional")),
    about.rubrics.length > 1 &&
      choice(
        "essay-rubric",
        say("pupils_rubric"),
        about.rubrics.map((other) => [other.id, rubricName(other)]),
        rubric.id,
        (chosen) => change("essay-rubric", "PATCH", `essays/${row.id}`, { rubric: chosen }),
      ),
    criteria(row, rubric, about, row.suggested_levels),
    rubric.levels.length > 0
      ? button(say("whole_rubric"), () => openWholeRubric(row.id), { class: "plain" })
      : link(linkTo(about.id, "settings"), say("to_rubrics"), { class: "note" }),
  );
}

/** @param {About} about @param {boolean} usesCriteria */
function shortcuts({ scale, has_signs }, usesCriteria) {
  const typedAs = scale
    .map((grade) => grade.slice(0, /^[nkmx]./i.test(grade) ? 2 : 1).toUpperCase())
    .filter((letters) => !/^[NKMX]$/.test(letters));
  const letters = [...new Set(typedAs)];
  /** @type {[string[], string][]} */
  const keys = [
    [letters.length > MOST_KEYS_SHOWN ? [`${scale[0]}…${scale.at(-1)}`] : letters, "key_grade"],
    [has_signs ? ["+", "−"] : [], "key_sign"],
    [["N"], "key_next"],
    [["←", "→"], "key_step"],
    [["K"], "key_comment"],
    [["Esc"], "key_leave"],
    [["M"], "key_mark"],
    [usesCriteria ? ["X"] : [], "key_criteria"],
  ];
  const line = (/** @type {[string[], string]} */ [pressed, meaning]) =>
    pressed.length > 0 &&
    h(
      "li",
      {},
      pressed.map((key) => h("kbd", {}, key)),
      " ",
      say(meaning),
    );
  return h("ul", { class: "keys note", "aria-label": say("shortcuts") }, keys.map(line));
}
