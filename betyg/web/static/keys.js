// The keyboard's shortcuts. Keys that turn out to be the start of a sentence are taken back, and go to the comment.

import {
  haveShortNames,
  levelsOf,
  nextStep,
  placeOf,
  rubricOf,
  setComment,
  setGrade,
  setLevel,
  toggleSign,
} from "./assessing.js";
import { targetOf } from "./dom.js";
import { SPELLING_PAUSE_MS, prefer } from "./outbox.js";
import { go, linkTo } from "./routes.js";
import { current, put, state, update } from "./state.js";
import { undo } from "./sync.js";
import { startMark } from "./views/mark-form.js";
import { inEachLanguage } from "./words.js";

const COMMANDS = ["n", "k", "m", "x"];
/** Keys with shorter pauses between them may be a word. */
const BURST_PAUSE_MS = 1200;
/** No word is this long and made of shortcuts alone, so a longer run is her entering grades from a list. */
const LONGEST_FALSE_START = 6;
const TEXT_FIELDS = "input:not([type=checkbox], [type=radio]), textarea";

/** A run of keys: how many grades it has given the open essay, and each essay that it has touched, as it was before. */
const newBurst = () => ({ text: "", at: 0, grades: 0, hasSpelled: false, before: /** @type {Row[]} */ ([]) });
let burst = newBurst();
/** The grade that she is spelling out, as in B2, 15 or MVG. */
let spelling = { text: "", at: 0, place: "" };
/** @type {number | undefined} A command whose letter also begins a grade waits for the next key. */
let waitingCommand;

/** What she does with anything but a letter can't be the middle of a word. */
export function endBurst() {
  burst = newBurst();
  clearTimeout(waitingCommand);
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  if (event.ctrlKey || event.metaKey || /^(Arrow|Escape|Enter|Tab)/.test(event.key)) endBurst();
  if (!state.overview || event.defaultPrevented || event.isComposing || document.querySelector("dialog[open]")) return;
  const target = targetOf(event);
  const key = event.key?.toLowerCase();
  const hasControl = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (hasControl && ["z", "y"].includes(key) && !target.closest(TEXT_FIELDS)) {
    event.preventDefault();
    if (!event.repeat) undo(key === "y" || event.shiftKey ? "redo" : "undo");
    return;
  }
  const confirm = document.querySelector(".confirm .primary");
  if (hasControl && key === "enter" && confirm instanceof HTMLElement) return confirm.click();
  const { assignment, preferences } = current();
  const isShortcut = preferences.shortcuts && !hasControl && !event.altKey && !target.closest(`${TEXT_FIELDS}, select, .advice`);
  if (isShortcut && onArrow(event)) return event.preventDefault();
  const [essayId, draft] = state.route.ids;
  const row = state.route.view === "essay" && assignment?.rows.find(({ id }) => id === essayId);
  if (!assignment || !row || (draft && draft !== row.draft)) return;
  if (hasControl && key === "enter") {
    event.preventDefault();
    if (!event.repeat) go(nextStep(assignment, undefined, row.id).link);
  } else if (key === "escape") {
    update({ focus: "grade-panel", advice: null });
  } else if (isShortcut && event.key.length === 1 && !target.closest("#settling")) {
    if (onCharacter(event, assignment, row)) event.preventDefault();
  }
}

/** Whether the key was used. @param {KeyboardEvent} event */
function onArrow({ key, shiftKey, repeat }) {
  const step = document.getElementById({ ArrowLeft: "previous", ArrowRight: "next" }[key] ?? "");
  if (!step || shiftKey || repeat) return false;
  step.click();
  return true;
}

/** Whether the key was used. @param {KeyboardEvent} event @param {OpenAssignment} assignment @param {Row} row */
function onCharacter(event, assignment, row) {
  const { key } = event;
  if (event.repeat) return key !== " ";
  const isLetter = /\p{L}/u.test(key);
  // No word goes on from a digit to a letter.
  if (Date.now() - burst.at > BURST_PAUSE_MS || burst.text === " " || (isLetter && /\d$/.test(burst.text))) burst = newBurst();
  burst.text += key;
  burst.at = Date.now();
  if (!burst.before.some(({ id }) => id === row.id)) Object.assign(burst, { grades: 0, before: [...burst.before, row] });
  clearTimeout(waitingCommand);
  // In the middle of a sentence, a space must not press the button that has the focus.
  if (key === " ") return burst.text.length > 1 && targetOf(event).matches("button, summary, input");

  const criterion = targetOf(event).closest("[data-criterion]")?.getAttribute("data-criterion");
  const action = criterion
    ? levelAction(key.toLowerCase(), criterion, assignment, row)
    : essayAction(key.toLowerCase(), assignment, row);
  burst.hasSpelled ||= spelling.text.length > 1;
  if (isLetter && (!action || looksLikeWords(burst))) moveToComment(assignment, row);
  else if (action) action();
  else return false;
  return true;
}

/** Even if each letter is a shortcut, as in "en a", "Den", "bak" and "exem". @param {typeof burst} burst */
function looksLikeWords({ text, grades, hasSpelled }) {
  if (/\S \p{L}/u.test(text)) return true;
  const endsInMark = /\p{L}m$/u.test(text) && !spelling.text;
  return endsInMark || (!hasSpelled && (/^\p{Lu}\p{Ll}{2}/u.test(text) || (grades > 1 && text.endsWith("k"))));
}

/** The grades that the key, with those just before it, may be the start of. @param {string} key @param {string[]} scale @param {string} place */
function spell(key, scale, place) {
  const goesOn = spelling.place === place && Date.now() - spelling.at < SPELLING_PAUSE_MS;
  for (const text of goesOn ? [spelling.text + key, key] : [key]) {
    const fitting = scale.filter((grade) => grade.toLowerCase().startsWith(text));
    spelling = { text: fitting.length ? text : "", at: Date.now(), place };
    if (fitting.length) return fitting.toSorted((first, second) => first.length - second.length);
  }
  return [];
}

/** @param {string} key @param {OpenAssignment} assignment @param {Row} row @returns {(() => void) | undefined} */
function essayAction(key, assignment, row) {
  const [grade, longer] = spell(key, assignment.about.scale, row.id);
  const command = commandFor(key, assignment, row);
  if (!grade) return command;
  if (spelling.text.length > 1 || !COMMANDS.includes(key)) {
    burst.grades += 1;
    return () => setGrade(row, grade, Boolean(longer));
  }
  // A grade that is nothing but a command's letter has only its button.
  if (grade.length === 1) return command;
  return () => (waitingCommand = setTimeout(() => state.route.ids[0] === row.id && command?.(), SPELLING_PAUSE_MS));
}

/** @param {string} key @param {OpenAssignment} assignment @param {Row} row @returns {(() => void) | undefined} */
function commandFor(key, assignment, row) {
  const { about } = assignment;
  const onward = () => {
    const { link, label } = nextStep(assignment, undefined, row.id);
    if (row.grade || label === "next_ungraded") go(link);
  };
  const toCriteria = () => {
    if (!current().preferences.show_criteria) prefer({ show_criteria: true });
    update({ focus: "criterion-0" });
  };
  return {
    n: onward,
    k: () => update({ focus: placeOf("comment", row) }),
    m: () => assignment.essays[row.id]?.text && startMark(row.id),
    x: toCriteria,
    "+": () => toggleSign(row, about, "+"),
    "-": () => toggleSign(row, about, "-"),
  }[key];
}

/**
 * In a criterion, what a level's button says sets it, and goes on to the next criterion.
 * @param {string} key @param {string} criterion @param {OpenAssignment} assignment @param {Row} row
 */
function levelAction(key, criterion, assignment, row) {
  const rubric = /** @type {Rubric} */ (rubricOf(row, assignment.about));
  const levels = levelsOf(rubric, assignment.about);
  const isNamed = haveShortNames(levels);
  const labels = levels.map(({ name }, position) => (isNamed ? name : String(position + 1)));
  const fitting = spell(key, labels, row.id + criterion);
  // Only where the levels are numbered can a letter be meant for the essay's grade.
  if (!fitting.length) return (isNamed || /\d/.test(key) ? commandFor : essayAction)(key, assignment, row);
  if (spelling.text.length === 1 && COMMANDS.includes(key) && fitting[0].length > 1) return () => {};
  const following = rubric.criteria.findIndex(({ id }) => id === criterion) + 1;
  return () => {
    setLevel(row, criterion, levels[labels.indexOf(fitting[0])].id, fitting.length > 1);
    // The rest of its name must not land on the next criterion.
    if (fitting.length > 1 || fitting[0].length > spelling.text.length) return;
    update({ focus: following < rubric.criteria.length ? `criterion-${following}` : "grade-panel" });
  };
}

/** @param {OpenAssignment} assignment @param {Row} open */
function moveToComment(assignment, open) {
  const isFalseStart = burst.text.length <= LONGEST_FALSE_START + 1;
  const [text, touched] = isFalseStart ? [burst.text, burst.before] : [burst.text.slice(-1), [open]];
  burst = newBurst();
  for (const before of touched) {
    const now = assignment.rows.find(({ draft }) => draft === before.draft);
    if (!now) continue;
    setGrade(now, before.grade);
    for (const criterion of Object.keys(now.levels)) setLevel(now, criterion, before.levels[criterion] ?? "");
  }
  const row = assignment.rows.find(({ id }) => id === touched[0].id) ?? open;
  go(linkTo(assignment.about.id, "essay", row.id));
  setComment(row, /\S$/.test(row.comment) ? `${row.comment} ${text}` : row.comment + text);
  put("notices", placeOf("comment", row), [inEachLanguage("typing_moved")]);
  update({ focus: placeOf("comment", row) });
}
