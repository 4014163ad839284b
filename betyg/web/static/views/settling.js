// Colleagues' assessments of an essay, and the one that they settle on. Hers stays as she first gave it.

import { levelName, placeOf, rubricOf, setComment } from "../assessing.js";
import { h } from "../dom.js";
import { linkTo } from "../routes.js";
import { gradeText, say } from "../words.js";
import { criteria } from "./criteria.js";
import { field } from "./fields.js";
import { gradeKeys } from "./grade-keys.js";
import { markLabel, quoted } from "./marks.js";
import { badge, card, folded, link, note, scrolling } from "./parts.js";

/** @param {Row} row @param {OpenEssay} essay @param {OpenAssignment} assignment @param {Setup} setup */
export function settling(row, { others, text }, { about, agreements }, setup) {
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
      assessment.comment && h("p", { class: "comment" }, h("strong", {}, assessment.assessor, ": "), assessment.comment),
      assessment.marks.length > 0 &&
        folded(
          `their-marks-${position}`,
          say("their_marks", { colleague: assessment.assessor, count: assessment.marks.length }),
          assessment.marks.map(theirMark),
        ),
    );
  const differing = agreements.flatMap(({ pairs }) => pairs).filter(({ steps }) => steps);
  const position = differing.findIndex(({ draft }) => draft === row.draft);
  const next = [...differing.slice(position + 1), ...differing].find((pair) => !pair.settled && pair.draft !== row.draft);
  return card(
    "settling",
    say("page_views.cograding"),
    colleagues.length > 0 && sideBySide(row, colleagues, rubric),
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
    next &&
      link(linkTo(about.id, "essay", next.essay, next.draft), say("next_to_settle"), {
        class: settled.grade ? "button primary" : "button",
      }),
  );
}

/** @param {Row} own @param {OpenEssay["others"]} colleagues @param {Rubric | undefined} rubric */
function sideBySide(own, colleagues, rubric) {
  const all = [own, ...colleagues];
  const line = (/** @type {string} */ name, /** @type {unknown[]} */ cells, differs = false) =>
    h(
      "tr",
      { class: differs ? "differs" : null },
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", {}, cell)),
    );
  const levelLine = (/** @type {Criterion} */ { id, name }) => {
    const given = all.map(({ levels }) => levels[id] && gradeText(levelName(levels[id], /** @type {Rubric} */ (rubric))));
    return given.some(Boolean) && line(name, given, new Set(given.filter(Boolean)).size > 1);
  };
  const headings = [say("you"), ...colleagues.map(({ assessor }) => assessor)].map((name) => h("th", { scope: "col" }, name));
  const grades = all.map((assessment) => assessment.grade && badge(assessment.grade, assessment === own ? "own" : "other"));
  const body = h("tbody", {}, line(say("key_grade"), grades), rubric?.criteria.map(levelLine));
  return scrolling(
    say("both_assessments"),
    h("table", { class: "side-by-side" }, h("thead", {}, h("tr", {}, h("td", {}), headings)), body),
  );
}
