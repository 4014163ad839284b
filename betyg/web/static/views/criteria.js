// An essay's levels on the rubric's criteria. The arrow keys only move; a click, Enter or a level's key sets it.

import { haveShortNames, levelName, levelsOf, placeOf, rubricOf, setLevel } from "../assessing.js";
import { classes, h, targetOf } from "../dom.js";
import { current, update } from "../state.js";
import { dotted, gradeText, say } from "../words.js";
import { dialog, openDialog } from "./dialogs.js";
import { typedGrade } from "./grade-keys.js";
import { button, keepFocus, messages, note, scrolling } from "./parts.js";

const MOST_BUTTONS = 11;

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const pressed = targetOf(event);
  const criterion = pressed.closest("[data-criterion]");
  const stopIn = (/** @type {Element | null | undefined} */ other) => other?.querySelector("[tabindex='0']");
  const moves = {
    ArrowLeft: pressed.previousElementSibling,
    ArrowRight: pressed.nextElementSibling,
    ArrowUp: stopIn(criterion?.previousElementSibling),
    ArrowDown: stopIn(criterion?.nextElementSibling),
  };
  if (!(event.key in moves)) return;
  event.preventDefault();
  /** @type {HTMLElement | null} */ (moves[/** @type {keyof typeof moves} */ (event.key)])?.focus();
}

/** @param {Assessed} assessed @param {Rubric} rubric @param {About} about @param {Record<string, string>} suggested */
export function criteria(assessed, rubric, about, suggested = {}) {
  const levels = levelsOf(rubric, about);
  const isNamed = haveShortNames(levels);
  const prefix = assessed.role ?? "criterion";
  const line = (/** @type {Criterion} */ { id, name, descriptions }, /** @type {number} */ position) => {
    const given = assessed.levels[id] ?? "";
    const stop = levels.find((level) => level.id === given) ?? levels[0];
    // A click leaves the focus where it was, or her next key would set this criterion instead of the grade.
    const levelButton = (/** @type {Named} */ level, /** @type {number} */ at) =>
      button(isNamed ? level.name : at + 1, () => setLevel(assessed, id, level.id), {
        id: level === stop ? `${prefix}-${position}` : null,
        tabindex: level === stop ? 0 : -1,
        title: dotted(level.name, descriptions[level.id]),
        class: classes(suggested[id] === level.id && "suggested"),
        "aria-label": isNamed ? null : `${at + 1} ${level.name}`,
        "aria-pressed": level.id === given,
        onmousedown: keepFocus,
      });
    const clear = button("×", () => setLevel(assessed, id, ""), {
      tabindex: -1,
      off: !given,
      class: "quiet",
      "aria-label": `${say("clear")}: ${name}`,
      title: say("clear"),
      onmousedown: keepFocus,
    });
    const told = given && (descriptions[given] || ((!isNamed || stop.id !== given) && gradeText(levelName(given, rubric))));
    return h(
      "div",
      { key: id, class: "criterion", role: "toolbar", "data-criterion": id, "aria-label": name, onkeydown: moveFocus },
      h("strong", {}, name),
      h("div", { class: "choices" }, levels.map(levelButton), clear),
      told && note(told),
      suggested[id] && note(say("suggested_level", { level: levelName(suggested[id], rubric) })),
    );
  };
  const typedLine = (/** @type {Criterion} */ { id, name }, /** @type {number} */ position) =>
    typedGrade(
      `${prefix}-${position}`,
      name,
      assessed.levels[id] ?? "",
      (level) => setLevel(assessed, id, level),
      () => update({ focus: position + 1 < rubric.criteria.length ? `${prefix}-${position + 1}` : "grade-panel" }),
    );
  const isTyped = !rubric.levels.length && levels.length > MOST_BUTTONS;
  const place = placeOf("levels", assessed);
  const key = (/** @type {Named} */ { name }, /** @type {number} */ at) => h("span", {}, h("strong", {}, at + 1), " ", name);
  return [
    !isNamed && !isTyped && h("p", { class: "level-names note" }, levels.map(key)),
    h(
      "div",
      { class: classes("criteria", isTyped && "pair"), id: place, key: place },
      rubric.criteria.map(isTyped ? typedLine : line),
    ),
    messages(place),
  ];
}

/** The levels that were given, to read. @param {Assessment} assessment @param {Rubric | undefined} rubric */
export function givenLevels({ levels }, rubric) {
  const given = rubric?.criteria.filter(({ id }) => levels[id]) ?? [];
  const entry = (/** @type {Criterion} */ { id, name }) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, gradeText(levelName(levels[id], /** @type {Rubric} */ (rubric)))));
  return given.length > 0 && h("dl", { class: "given-levels" }, given.map(entry));
}

/** @param {Rubric} rubric @param {(criterion: Criterion, level: Named) => unknown} cell */
function rubricTable({ name, levels, criteria: listed }, cell) {
  const line = (/** @type {Criterion} */ criterion) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, criterion.name),
      levels.map((level) => h("td", { "data-label": level.name }, cell(criterion, level))),
    );
  const headings = [say("criterion"), ...levels.map((level) => level.name)].map((heading) => h("th", { scope: "col" }, heading));
  return scrolling(
    name || say("rubric"),
    h("table", { class: "rubric" }, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, listed.map(line))),
  );
}

/** @param {string} essay */
export const openWholeRubric = (essay) => openDialog(() => wholeRubric(essay));

/** @param {string} essay */
function wholeRubric(essay) {
  const { assignment } = current();
  const row = assignment?.rows.find(({ id }) => id === essay);
  const rubric = row && assignment && rubricOf(row, assignment.about);
  if (!rubric) return null;
  const cell = (/** @type {Criterion} */ { id, descriptions }, /** @type {Named} */ level) =>
    button(descriptions[level.id] || level.name, () => setLevel(row, id, level.id), {
      "aria-pressed": row.levels[id] === level.id,
    });
  return dialog({ heading: rubric.name || say("rubric"), isWide: true }, rubricTable(rubric, cell));
}
