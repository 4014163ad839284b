// Colleagues' assessments of an essay, and the one that they settle on. Hers stays as she first gave it.

import { placeOf, rubricOf, setComment } from "../assessing.js";
import { h } from "../dom.js";
import { say } from "../words.js";
import { criteria, givenLevels } from "./criteria.js";
import { field } from "./fields.js";
import { gradeKeys } from "./grade-keys.js";
import { markLabel, quoted } from "./marks.js";
import { badge, card, folded, note } from "./parts.js";

/** @param {Row} row @param {OpenEssay} essay @param {OpenAssignment} assignment @param {Setup} setup */
export function settling(row, { others, text }, { about }, setup) {
  const colleagues = others.filter(({ role }) => role === "colleague");
  if (!colleagues.length && !row.settled?.grade) return null;
  const rubric = rubricOf(row, about);
  /** @type {Assessed} */
  const settled = { grade: "", levels: {}, comment: "", ...row.settled, draft: row.draft, role: "settled" };
  const theirMark = (/** @type {Mark} */ mark) =>
    h("p", {}, quoted(text, mark), " ", h("span", { class: "note" }, mark.comment || mark.correction || markLabel(mark)));
  const theirs = (/** @type {OpenEssay["others"][0]} */ assessment, /** @type {number} */ position) =>
    h(
      "div",
      { class: "stack tight" },
      h("h3", { class: "row" }, assessment.assessor, assessment.grade && badge(assessment.grade)),
      givenLevels(assessment, rubric),
      assessment.comment && h("p", { class: "comment" }, assessment.comment),
      assessment.marks.length > 0 &&
        folded(
          `their-marks-${position}`,
          say("their_marks", { count: assessment.marks.length }),
          assessment.marks.map(theirMark),
        ),
    );
  return card(
    "settling",
    say("page_views.cograding"),
    colleagues.map(theirs),
    h("h3", {}, say("settled_grade")),
    gradeKeys(settled, about, say("settled_grade")),
    note(say("settled_note")),
    folded(
      "settled-more",
      say("settled_more"),
      field(placeOf("comment", settled), say("settled_comment"), {
        value: settled.comment,
        rows: 3,
        maxlength: setup.comment_chars,
        oninput: (comment) => setComment(settled, comment),
      }),
      rubric && criteria(settled, rubric, about),
    ),
  );
}
