// The pupils' sheets: what goes on them, and each one as its pupil will see it.

import { h } from "../dom.js";
import { sortedRows } from "../order.js";
import { edit } from "../outbox.js";
import { linkTo } from "../routes.js";
import { state } from "../state.js";
import { change, fetched } from "../sync.js";
import { say } from "../words.js";
import { checkbox, choice, fieldset, savedField } from "./fields.js";
import {
  backLink,
  button,
  card,
  folded,
  framed,
  inRow,
  link,
  loading,
  messages,
  note,
  notice,
  printButton,
  stack,
  steps,
} from "./parts.js";
import { spellingSwitch } from "./pupil.js";

/** @type {SheetSwitch[]} */
const INCLUDED = ["comment", "levels", "grade", "doubts"];
const MARK_COUNTS = [3, 5, 8, 10, 15, 25, 50, 100];

/** @param {string} id @param {SheetSettings} settings @param {string[]} topics @param {(changed: Partial<SheetSettings>) => unknown} save */
export function sheetSettings(id, settings, topics, save) {
  const { focus, max_marks } = settings;
  const way = (/** @type {boolean} */ corrections) =>
    checkbox(
      say(corrections ? "sheet_corrections" : "sheet_pointing"),
      settings.corrections === corrections,
      () => save({ corrections }),
      { type: "radio", name: `corrections-${id}` },
    );
  const option = (/** @type {SheetSwitch} */ name) =>
    checkbox(say(`sheet_${name}`), settings[name], (isOn) => save({ [name]: isOn }));
  const topic = (/** @type {string} */ name) =>
    checkbox(name, focus.includes(name), (isOn) =>
      save({ focus: isOn ? [...focus, name] : focus.filter((other) => other !== name) }),
    );
  const counts = [...new Set([...MARK_COUNTS, max_marks])].filter(Boolean).map((count) => [count, say("at_most", { count })]);
  return [
    fieldset(say("sheet_errors"), [true, false].map(way)),
    fieldset(say("sheet_include"), h("div", { class: "checks" }, INCLUDED.map(option))),
    option("easy_read"),
    choice(`max-marks-${id}`, say("max_marks"), [[0, say("usual_marks")], ...counts], max_marks, (count) =>
      save({ max_marks: Number(count) }),
    ),
    folded(
      `focus-${id}`,
      say("focus_topics", { count: focus.length }),
      note(say("focus_note")),
      h("div", { class: "checks" }, [...new Set([...topics, ...focus])].map(topic)),
    ),
  ];
}

/** @param {About} about @param {Row} row */
export const sheetLink = (about, row, draft = row.draft) => linkTo(about.id, "sheet", row.id, draft, ...row.pupils.slice(0, 1));

/** @param {OpenAssignment} assignment @param {Overview} overview */
export function sheetPreview(assignment, { pupil, preferences }) {
  const { about } = assignment;
  const rows = sortedRows(assignment);
  const row = rows.find(({ id }) => id === state.route.ids[0]);
  if (!row) return notice(say("essay_gone"));
  const draft = state.route.ids[1] ?? row.draft;
  /** @type {{ html: string, praise: string[], is_automatic: boolean } | undefined} */
  const sheet = fetched(`drafts/${draft}/sheet`);

  return stack(
    backLink(linkTo(about.id, "export"), say("page_views.export")),
    h(
      "div",
      { class: "grading" },
      h(
        "section",
        { class: "card", "aria-labelledby": "sheet-title" },
        inRow(
          h("h2", { id: "sheet-title", class: "grow" }, link(linkTo(about.id, "essay", row.id), row.name)),
          sheet && !preferences.hide_names && printButton(),
          steps(rows, row, (other) => sheetLink(about, other)),
        ),
        sheet ? framed(say("page_views.sheet"), sheet.html) : loading(),
      ),
      stack(
        sheet && praiseCard(draft, sheet),
        pupil && row.pupils.length === 1 && pupil.id === row.pupils[0] && ownSettings(pupil, about),
      ),
    ),
  );
}

/** @param {string} draft @param {{ praise: string[], is_automatic: boolean }} sheet */
function praiseCard(draft, { praise, is_automatic }) {
  const id = `praise-${draft}`;
  const save = (/** @type {object} */ body) => change(id, "PATCH", `drafts/${draft}/assessment`, body);
  const saveText = (/** @type {string} */ text) =>
    save({
      praise: text
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean),
    });
  return card(
    "praise",
    say("praise"),
    savedField(
      id,
      say(!is_automatic ? "praise_own" : praise.length ? "praise_automatic" : "praise_none"),
      praise.join("\n"),
      saveText,
      {
        rows: 4,
        hint: say("praise_hint"),
      },
    ),
    inRow(
      praise.length > 0 && button(say("drop_praise"), () => save({ praise: [] }), { class: "small" }),
      !is_automatic && button(say("restore_praise"), () => save({ automatic_praise: true }), { class: "small" }),
    ),
  );
}

/** @param {OpenPupil} pupil @param {About} about */
function ownSettings({ id, sheet, without_spelling }, about) {
  const own = Object.entries(sheet).filter(([, value]) => value !== null);
  const save = (/** @type {object} */ changed) => edit(`pupils/${id}`, { sheet: changed }, { place: "own-sheet" });
  return card(
    "own-sheet",
    say("own_sheet"),
    sheetSettings("pupil", { ...about.sheet, ...Object.fromEntries(own) }, about.topics, save),
    spellingSwitch(id, without_spelling),
    own.length > 0 &&
      inRow(button(say("as_class"), () => save(Object.fromEntries(own.map(([name]) => [name, null]))), { class: "small" })),
    messages("own-sheet"),
  );
}
