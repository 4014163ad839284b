// Writing a rubric. Criteria and levels keep their ids, so renaming or moving one moves no pupil's level.

import { h } from "../dom.js";
import { go, linkTo } from "../routes.js";
import { refusal } from "../server.js";
import { newId, put, state, update } from "../state.js";
import { change } from "../sync.js";
import { say } from "../words.js";
import { askToDiscard } from "./dialogs.js";
import { choice, field } from "./fields.js";
import { backLink, button, card, inRow, messages, note, notice, stack } from "./parts.js";
import { NEW_RUBRIC, blankCriterion, blankLevel, editedRubric } from "./rubrics.js";

const DESCRIPTION_CHARS = 1000;

/** @param {OpenAssignment} assignment @param {Overview} overview */
export function rubricEditor({ about, rows }, { setup }) {
  const [wanted] = state.route.ids;
  const key = editedRubric(about.id, wanted);
  /** @type {Rubric | undefined} */
  const rubric = state.typed[key] ?? about.rubrics.find(({ id }) => id === wanted);
  const back = linkTo(about.id, "settings");
  if (!rubric) return stack(backLink(back, say("page_views.settings")), !state.busy.rubric && notice(say("rubric_gone")));
  const revise = (/** @type {Partial<Rubric>} */ changed) => put("typed", key, { ...rubric, is_example: false, ...changed });
  const leave = () => {
    put("typed", key);
    go(back);
  };
  const save = () => {
    if (![...rubric.criteria, ...rubric.levels].every(({ name }) => name.trim()))
      return put("errors", "rubric", refusal("unnamed_in_rubric"));
    change(
      "rubric",
      "PATCH",
      `assignments/${about.id}`,
      { rubrics: withRubric(rubric, wanted === NEW_RUBRIC, about, rows) },
      leave,
    );
  };
  const addCriterion = () => {
    const criterion = blankCriterion();
    revise({ criteria: [...rubric.criteria, criterion] });
    update({ focus: `name-${criterion.id}` });
  };
  return stack(
    backLink(back, say("page_views.settings")),
    card(
      "rubric",
      say("rubric"),
      rubric.is_example && note(say("example_rubric_note")),
      field("rubric-name", say("rubric_name"), { value: rubric.name, oninput: (name) => revise({ name }) }),
      levelFields(rubric, revise),
      h("h3", {}, say("criteria")),
      rubric.criteria.map((_, position) => criterionFields(rubric, position, setup, revise)),
      inRow(button(say("add_criterion"), addCriterion)),
      h(
        "div",
        { class: "confirm", "data-unsaved": Boolean(state.typed[key]) },
        messages("rubric"),
        inRow(
          button(say("save_rubric"), save, { class: "primary" }),
          button(say("cancel"), state.typed[key] && !rubric.is_example ? () => askToDiscard(leave) : leave),
        ),
      ),
    ),
  );
}

/**
 * A first real rubric takes the place of bare criteria that she has never used.
 * @param {Rubric} rubric @param {boolean} isNew @param {About} about @param {Row[]} rows
 */
function withRubric(rubric, isNew, { rubrics }, rows) {
  if (!isNew) return rubrics.map((other) => (other.id === rubric.id ? rubric : other));
  const isUnused =
    rubrics.length === 1 && !rubrics[0].levels.length && !rows.some(({ levels }) => Object.values(levels).some(Boolean));
  if (isUnused && rubric.levels.length) return [rubric];
  const isCopy = rubrics.some(
    ({ id, criteria }) =>
      id === rubric.id || criteria.some((criterion) => rubric.criteria.some((own) => own.id === criterion.id)),
  );
  return [
    ...rubrics,
    isCopy ? { ...rubric, id: newId(), criteria: rubric.criteria.map((criterion) => ({ ...criterion, id: newId() })) } : rubric,
  ];
}

/** @param {Rubric} rubric @param {(changed: Partial<Rubric>) => void} revise */
function levelFields({ levels, criteria }, revise) {
  const levelField = (/** @type {Named} */ level, /** @type {number} */ position) => {
    const label = say("level_number", { number: position + 1 });
    const without = (/** @type {Criterion} */ criterion) => ({
      ...criterion,
      descriptions: Object.fromEntries(Object.entries(criterion.descriptions).filter(([id]) => id !== level.id)),
    });
    return h(
      "div",
      { class: "row beside unbroken", key: level.id },
      field(`level-${level.id}`, label, {
        value: level.name,
        oninput: (name) => revise({ levels: levels.with(position, { ...level, name }) }),
      }),
      button("×", () => revise({ levels: levels.toSpliced(position, 1), criteria: criteria.map(without) }), {
        class: "quiet",
        "aria-label": `${say("remove")}: ${label}`,
      }),
    );
  };
  return [
    h("h3", {}, say("levels")),
    note(say(levels.length ? "levels_note" : "no_levels_note")),
    h("div", { class: "pair" }, levels.map(levelField)),
    inRow(
      button(say("add_level"), () => revise({ levels: [...levels, blankLevel(levels.length)] }), { class: "small" }),
      levels.length > 1 && button(say("reverse_levels"), () => revise({ levels: levels.toReversed() }), { class: "small" }),
    ),
  ];
}

/** @param {Rubric} rubric @param {number} position @param {Setup} setup @param {(changed: Partial<Rubric>) => void} revise */
function criterionFields({ levels, criteria }, position, setup, revise) {
  const criterion = criteria[position];
  const { id, name, kind, descriptions } = criterion;
  const label = say("criterion_number", { number: position + 1 });
  const reword = (/** @type {Partial<Criterion>} */ changed) =>
    revise({ criteria: criteria.with(position, { ...criterion, ...changed }) });
  const description = (/** @type {Named} */ level) =>
    field(`cell-${id}-${level.id}`, level.name || "…", {
      value: descriptions[level.id] ?? "",
      rows: 4,
      maxlength: DESCRIPTION_CHARS,
      oninput: (text) => reword({ descriptions: { ...descriptions, [level.id]: text } }),
    });
  const moveUp = () => revise({ criteria: criteria.toSpliced(position - 1, 2, criterion, criteria[position - 1]) });
  const kinds = [["", say("about_other")], ...setup.criterion_kinds.map((option) => [option, say(`about_${option}`)])];
  return h(
    "div",
    { class: "criterion-fields stack tight", key: id, role: "group", "aria-label": label },
    h(
      "div",
      { class: "row beside" },
      h("div", { class: "grow" }, field(`name-${id}`, label, { value: name, oninput: (text) => reword({ name: text }) })),
      choice(`about-${id}`, say("criterion_about"), kinds, kind, (chosen) => reword({ kind: chosen })),
      button("↑", moveUp, { off: position === 0, class: "quiet", "aria-label": `${say("move_up")}: ${label}` }),
      button("×", () => revise({ criteria: criteria.toSpliced(position, 1) }), {
        off: criteria.length === 1,
        class: "quiet",
        "aria-label": `${say("remove")}: ${label}`,
      }),
    ),
    levels.length > 0 && h("div", { class: "pair" }, levels.map(description)),
  );
}
