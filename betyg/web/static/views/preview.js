// What her files hold, and whose each essay is, before anything is added.

import { classes, h, targetOf } from "../dom.js";
import { state, update } from "../state.js";
import { choose, chooseColumns, confirmUpload, isStranger, previewAgain } from "../uploads.js";
import { byName, dotted, say, spoken } from "../words.js";
import { choice, fieldset, select } from "./fields.js";
import { badge, button, card, inRow, loading, messages, note, notice } from "./parts.js";

/** @typedef {import("../uploads.js").Upload} Upload */

/** In a larger class, every row listing every pupil would stall the browser. */
const MOST_PUPIL_CHOICES = 120;
const [UNANSWERED, NEW_PUPIL, SKIP] = ["?", "+", "×"];

/** @param {Upload} upload @param {boolean} hidesNames @param {Named[]} missing Pupils with no essay so far. */
export function previewCard(upload, hidesNames, missing) {
  if (upload.hidesNames !== hidesNames) return h("div", { key: "stale", mounted: previewAgain }, loading());
  const { rows, notes, tables, grade_sheet } = upload.preview;
  const count = (/** @type {string} */ wanted) => rows.filter(({ action }) => action === wanted).length;
  const [taken, asked] = [count("add"), count("ask")];
  const isGradesOnly = rows.length > 0 && rows.every(({ status }) => status === "grade");
  const label =
    !taken && grade_sheet ? say("keep_grade_sheet") : say(isGradesOnly ? "add_grades" : "add_found", { count: taken });
  const isConcern = (/** @type {PreviewRow} */ { row }) => Number(upload.concerns.includes(row));
  const awaited = missing.filter(({ id }) => !rows.some(({ pupil, action }) => pupil === id && action === "add"));
  const isAwaited = (/** @type {Named} */ { id }) => Number(awaited.some((pupil) => pupil.id === id));
  const pupils = upload.preview.pupils.toSorted(byName()).sort((first, second) => isAwaited(second) - isAwaited(first));
  return card(
    "found",
    say(isGradesOnly ? "found_grades" : "found", { count: rows.length }),
    note(say("found_note")),
    h(
      "div",
      { class: "notices" },
      notes.map((message) => notice(spoken(message))),
    ),
    h("div", { class: "notices" }, tables.map(tableColumns)),
    // It is shown last, but comes before the rows so that the keyboard soon reaches it.
    h(
      "div",
      { class: "confirm" },
      messages("confirm"),
      upload.pasted && messages("upload"),
      inRow(
        button(label, confirmUpload, { id: "confirm", class: "primary", off: (!taken && !grade_sheet) || asked > 0 }),
        button(say("cancel"), () => update({ upload: null, focus: "drop-title" })),
        asked > 0 && h("p", { class: "warning", role: "status" }, say("unanswered", { count: asked })),
      ),
    ),
    h(
      "ul",
      { class: "found" },
      rows
        .toSorted((first, second) => isConcern(second) - isConcern(first))
        .map((row, at) => foundEssay(row, at + 1, upload, pupils, awaited.length > 0)),
    ),
  );
}

/** @param {Preview["tables"][0]} table @param {number} position */
function tableColumns({ file, columns, chosen, platform }, position) {
  if (platform)
    return h(
      "p",
      { class: "notice calm", key: position },
      say("grade_sheet_found", { file, platform: say(`platform_${platform}`) }),
    );
  const options = [["", say("no_column")], ...columns.map((column) => [column, column])];
  const picker = (/** @type {string} */ role) =>
    choice(`column-${role}-${position}`, say(`column_${role}`), options, chosen[role], (column) =>
      chooseColumns(file, { ...chosen, [role]: column }),
    );
  return fieldset(say("columns_in", { file }), h("div", { class: "pair" }, ["name", "text", "grade"].map(picker)));
}

/** @param {PreviewRow} found @param {number} number @param {Upload} upload @param {Named[]} pupils @param {boolean} lacksTexts */
function foundEssay(found, number, { choices }, pupils, lacksTexts) {
  const { row, action, candidates } = found;
  const chosen = choices[row] ?? {};
  const whose =
    (chosen.skip ?? action === "skip")
      ? SKIP
      : action === "ask" && chosen.pupil === undefined
        ? UNANSWERED
        : (chosen.pupil ?? found.pupil) || NEW_PUPIL;
  const isLikely = (/** @type {Named} */ { id }) => id === found.pupil || candidates.includes(id);
  const listed = [
    ...pupils.filter(isLikely),
    ...pupils.filter((pupil) => !isLikely(pupil) && pupils.length <= MOST_PUPIL_CHOICES),
  ];
  const options = [
    ...(whose === UNANSWERED ? [[UNANSWERED, say("whose")]] : []),
    [NEW_PUPIL, say(found.members ? "a_group" : "new_pupil")],
    [SKIP, say("leave_out")],
    ...listed.map(({ id, name }) => [id, name]),
  ];
  const answer = (/** @type {string} */ value) => {
    choose(row, value === SKIP ? { skip: true } : { skip: false, pupil: value === NEW_PUPIL ? "" : value });
    previewAgain();
  };
  return h(
    "li",
    { key: row, class: classes(whose === SKIP && "left-out", whose === UNANSWERED && "asking") },
    h("input", {
      value: (whose === NEW_PUPIL ? chosen.name : undefined) ?? found.name,
      maxlength: 200,
      autocomplete: "off",
      spellcheck: "false",
      readonly: whose !== NEW_PUPIL,
      "aria-label": say("name_in_row", { number }),
      oninput: (/** @type {Event} */ event) => choose(row, { name: targetOf(event).value }),
      onchange: () => state.upload && previewAgain(),
    }),
    h(
      "div",
      {},
      found.beginning && h("p", { class: "beginning" }, found.beginning),
      note(dotted(found.words > 0 && say("word_count", { count: found.words }), ...found.files)),
      found.members && note(found.members.join(", ")),
      found.flags.map(({ title, evidence }) => h("p", { class: "warning" }, evidence || title)),
      lacksTexts && isStranger(found) && chosen.pupil === undefined && h("p", { class: "warning" }, say("not_in_class")),
      found.note && h("p", { class: action === "ask" ? "warning" : "note outcome" }, spoken(found.note)),
    ),
    h("span", {}, found.grade && badge(found.grade, "own")),
    select(options, whose, answer, { "aria-label": say("pupil_in_row", { number }) }),
  );
}
