// The order of an assignment's essays, and which to grade next.

import { preferences, state } from "./state.js";
import { byName } from "./words.js";

const LAST = 1e9;

/** `C+` is `C` and `+`, on a scale that allows signs. @param {string} grade @param {About} about */
export function splitGrade(grade, { scale }) {
  return scale.includes(grade) || grade.length < 2 ? [grade, ""] : [grade.slice(0, -1), grade.slice(-1)];
}

/** @param {string} grade @param {About} about */
function height(grade, about) {
  const [level, sign] = splitGrade(grade, about);
  return grade ? about.scale.indexOf(level) + ({ "+": 0.3, "-": -0.3 }[sign] ?? 0) : -2;
}

/** A second look that she has done is no warning any more. @param {Row} row */
export const openFlags = (row) => row.flags.filter(({ flag }) => flag !== "second_look" || !row.looked_again);

/** The grade that she gave an earlier draft, while she has yet to judge the one in use. @param {Row} row */
export const earlierGrade = (row) => (row.is_inherited ? row.grade : row.grade ? "" : row.earlier_grade);

/** @type {Record<string, (row: Row, about: About) => number>} */
const SORT_KEYS = {
  name: () => 0,
  words: (row) => row.words,
  grade: (row, about) => height(row.final_grade, about),
  suggestion: (row) => row.suggested?.value ?? -(row.rank ?? LAST),
  warnings: (row) => -(openFlags(row).length + Number(row.needs_reading) + Number(Boolean(earlierGrade(row)))),
};

export const sorting = () => (preferences().sort in SORT_KEYS ? preferences().sort : "name");

/** @param {OpenAssignment} assignment */
export function sortedRows({ rows, about }) {
  const [key, alphabetical] = [SORT_KEYS[sorting()], byName()];
  const direction = preferences().descending ? -1 : 1;
  return rows.toSorted((first, second) => direction * (key(first, about) - key(second, about) || alphabetical(first, second)));
}

/** The order stays as it was when she opened the first essay. Those added since come last. @param {OpenAssignment} assignment */
export function walkedRows(assignment) {
  const rows = sortedRows(assignment);
  if (!state.walk.length) state.walk = rows.map(({ id }) => id);
  const places = new Map(state.walk.map((id, place) => [id, place]));
  return rows.toSorted((first, second) => (places.get(first.id) ?? LAST) - (places.get(second.id) ?? LAST));
}

/**
 * The essay that would teach the suggestions most, or else the next in the list.
 * From one that she skips, it is the one after that.
 * @param {Row[]} rows In the order that she sees. @param {string} [from]
 */
export function nextToGrade(rows, from) {
  const position = rows.findIndex((row) => row.id === from);
  const onward = [...rows.slice(position + 1), ...rows.slice(0, position + 1)];
  const waiting = onward.filter((row) => !row.grade).toSorted((first, second) => (first.next ?? LAST) - (second.next ?? LAST));
  const next = waiting[(waiting.findIndex((row) => row.id === from) + 1) % waiting.length];
  return next?.id === from ? undefined : next;
}

/** @param {Row[]} rows @param {string} id */
export function neighbours(rows, id) {
  const position = rows.findIndex((row) => row.id === id);
  return { position, previous: rows[position - 1], following: rows[position + 1] };
}
