// Changing an assessment. Each change says what it replaces, so that the server can tell if another tab came between.

import { nextToGrade, splitGrade, walkedRows } from "./order.js";
import { edit } from "./outbox.js";
import { linkTo } from "./routes.js";

export const NO_BASIS = "-";
const SHORT_NAME_CHARS = 3;

/** The id of the part of the page that shows a field of an assessment. @param {string} field @param {Assessed} assessed */
export const placeOf = (field, { draft, role }) => [field, role, draft].filter(Boolean).join("-");

/** @param {Assessed} assessed @param {string} field @param {unknown} value @param {unknown} before */
function assess(assessed, field, value, before, isUnfinished = false) {
  const { draft, role } = assessed;
  edit(
    `drafts/${draft}/assessment`,
    { [field]: value, role },
    { was: { [field]: before }, place: placeOf(field, assessed), isUnfinished },
  );
}

/** @param {Assessed} assessed @param {string} grade */
export function setGrade(assessed, grade, isUnfinished = false) {
  if (grade !== assessed.grade) assess(assessed, "grade", grade, assessed.grade, isUnfinished);
}

/** @param {Assessed} assessed @param {string} comment */
export const setComment = (assessed, comment) => assess(assessed, "comment", comment, assessed.comment);

/** @param {Assessed} assessed @param {string} criterion @param {string} level */
export function setLevel(assessed, criterion, level, isUnfinished = false) {
  const before = assessed.levels[criterion] ?? "";
  if (level !== before) assess(assessed, "levels", { [criterion]: level }, { [criterion]: before }, isUnfinished);
}

/** @param {Assessed} assessed @param {About} about @param {string} sign */
export function toggleSign(assessed, about, sign) {
  const [level, now] = splitGrade(assessed.grade, about);
  if (about.has_signs && about.scale.includes(level)) setGrade(assessed, now === sign ? level : level + sign);
}

/** @param {Row} row @param {About} about @returns {Rubric | undefined} */
export const rubricOf = (row, { rubrics }) => rubrics.find(({ id }) => id === row.rubric) ?? rubrics[0];

/** Without levels of its own, a rubric uses the scale's. @param {Rubric} rubric @param {About} about */
export const levelsOf = (rubric, { scale }) =>
  rubric.levels.length ? rubric.levels : scale.map((grade) => ({ id: grade, name: grade }));

/** Such levels are shown and typed by their names, and others by their numbers. @param {Named[]} levels */
export const haveShortNames = (levels) => levels.every(({ name }) => name.length <= SHORT_NAME_CHARS);

/** @param {string} level @param {Rubric} rubric */
export const levelName = (level, rubric) => rubric.levels.find(({ id }) => id === level)?.name ?? level;

/** Where to go after an essay, and what to call that. @param {OpenAssignment} assignment @param {Row[]} rows @param {string} [from] */
export function nextStep(assignment, rows = walkedRows(assignment), from = undefined) {
  const { id, is_copy } = assignment.about;
  const next = nextToGrade(rows, from);
  if (next) return { link: linkTo(id, "essay", next.id), label: "next_ungraded" };
  return is_copy ? { link: linkTo(id, "cograding"), label: "to_answer" } : { link: linkTo(id, "summary"), label: "to_summary" };
}
