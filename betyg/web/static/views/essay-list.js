// Where the work stands, and a row for each essay.

import { nextStep } from "../assessing.js";
import { classes, h } from "../dom.js";
import { earlierGrade, neighbours, openFlags, sortedRows, sorting } from "../order.js";
import { prefer } from "../outbox.js";
import { linkTo } from "../routes.js";
import { current, state, update } from "../state.js";
import { change } from "../sync.js";
import { gradeText, number, say } from "../words.js";
import { adding } from "./adding.js";
import { bin } from "./bin.js";
import { closeDialog, dialog, openDialog } from "./dialogs.js";
import { encoderOffer } from "./encoder.js";
import { preference } from "./fields.js";
import { gradeKeys } from "./grade-keys.js";
import { badge, button, card, chip, link, note, notice, range, stack } from "./parts.js";
import { areSuggestionsOn, status } from "./suggestion.js";

/** @param {OpenAssignment} assignment @param {Overview} overview */
export function essayList(assignment, overview) {
  const { about, rows, removed, missing } = assignment;
  const isOtherLanguage = rows.filter((row) => row.flags.some(({ flag }) => flag === "other_language")).length > rows.length / 2;
  return stack(
    rows.length > 0 &&
      state.upload?.assignment === about.id &&
      notice(say("upload_waits"), " ", link(linkTo(about.id, "add"), say("to_upload"))),
    isOtherLanguage && notice(say("mostly_other_language"), " ", link(linkTo(about.id, "settings"), say("change_language"))),
    rows.length
      ? [guidance(assignment, overview), encoderOffer(overview.setup), table(assignment, overview)]
      : [adding(assignment, overview)],
    rows.length > 0 &&
      missing.length > 0 &&
      card("missing", say("not_handed_in"), h("p", {}, missing.map(({ name }) => name).join(", "))),
    bin(
      removed.map(({ id, name }) => ({ path: `essays/${id}`, name })),
      `assignments/${about.id}/removed`,
      "erase_essays_question",
    ),
  );
}

/** @param {OpenAssignment} assignment @param {Overview} overview */
function guidance(assignment, { preferences }) {
  const { rows } = assignment;
  const step = nextStep(assignment, sortedRows(assignment));
  const label = step.label !== "next_ungraded" ? step.label : rows.some((row) => row.grade) ? "go_on_grading" : "start_grading";
  return h(
    "div",
    { class: "guidance", id: "guidance" },
    h(
      "div",
      { class: "grow stack tight" },
      status(assignment),
      !preferences.suggest_first && rows.some((row) => row.withheld) && note(say("withheld_note")),
    ),
    link(step.link, say(label), { class: "button primary" }),
  );
}

/** @param {OpenAssignment} assignment @param {Overview} overview */
function table(assignment, overview) {
  const { about, rows } = assignment;
  const suggests = areSuggestionsOn(overview);
  const columns = ["name", "words", "grade", ...(suggests ? ["suggestion"] : []), "warnings"];
  const heading = (/** @type {string} */ name) => {
    const { descending } = overview.preferences;
    const isSorted = sorting() === name;
    const direction = isSorted ? (descending ? "descending" : "ascending") : null;
    return h(
      "th",
      { scope: "col", class: name, "aria-sort": direction },
      button(say(`heading_${name}`), () => prefer({ sort: name, descending: isSorted && !descending }), { class: "repeatable" }),
    );
  };
  return h(
    "section",
    { class: "card", id: "essays", tabindex: -1, "aria-label": say("page_views.essays") },
    h(
      "div",
      { class: "row" },
      h("div", { class: "row grow" }, preference("hide_names"), suggests && preference("suggest_first")),
      link(linkTo(about.id, "history"), say("page_views.history")),
      !about.is_copy && link(linkTo(about.id, "add"), say("page_views.add"), { class: "button" }),
    ),
    h(
      "table",
      { class: "essays" },
      h("thead", {}, h("tr", {}, columns.map(heading), h("th", { scope: "col" }, h("span", { class: "unseen" }, say("remove"))))),
      h(
        "tbody",
        {},
        sortedRows(assignment).map((row) => tableRow(row, assignment, suggests)),
      ),
    ),
    rows.some((row) => row.suggested) && note(say("range_note")),
  );
}

/** @param {Row} row */
function suggestion({ suggested, withheld, rank }) {
  if (suggested) return [badge(suggested.grade), " ", h("span", { class: "note" }, range(suggested))];
  return h("span", { class: "note" }, withheld ? say("withheld") : rank && say("rank", { rank }));
}

/** A grade is changed in a dialog, where no stray key or turn of the wheel reaches it. A key only goes to its button. @param {string} essay */
function gradeDialog(essay) {
  const { assignment } = current();
  const row = assignment?.rows.find(({ id }) => id === essay);
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
    const buttons = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#dialog .levels button"));
    [...buttons].find(({ innerText }) => innerText.toLowerCase().startsWith(key.toLowerCase()))?.focus();
  };
  const heading = row && say("own_for", row);
  return (
    assignment &&
    row &&
    heading &&
    dialog(
      { heading },
      h("div", { tabindex: -1, autofocus: true, onkeydown }, gradeKeys(row, assignment.about, heading, closeDialog)),
    )
  );
}

/** @param {Row} row @param {OpenAssignment} assignment @param {boolean} suggests */
function tableRow(row, assignment, suggests) {
  const { about } = assignment;
  const gradeName = `${say("own_for", row)}: ${gradeText(row.grade) || say("set_grade")}`;
  return h(
    "tr",
    { key: row.id },
    h(
      "th",
      { scope: "row", class: "name" },
      link(linkTo(about.id, "essay", row.id), row.name, { id: `essay-link-${row.id}` }),
      row.drafts > 1 && h("span", { class: "note" }, " ", say("draft_number", { number: row.draft_number })),
    ),
    h("td", { class: "words" }, row.words > 0 && number(row.words)),
    h(
      "td",
      { class: "grade" },
      button(gradeText(row.grade) || say("set_grade"), () => openDialog(() => gradeDialog(row.id)), {
        class: classes("small", row.grade && "given"),
        "aria-label": gradeName,
      }),
      row.settled?.grade && h("span", { class: "note block" }, say("settled_is", { grade: gradeText(row.settled.grade) })),
    ),
    suggests && h("td", { class: "suggestion", "data-label": say("heading_suggestion") }, suggestion(row)),
    h(
      "td",
      { class: "warnings" },
      earlierGrade(row) && chip(say("new_draft")),
      openFlags(row).map(({ title, evidence }) => h("span", { class: "chip", title: evidence }, title)),
    ),
    h(
      "td",
      { class: "remove" },
      button("×", () => removeEssay(row, assignment), {
        class: "quiet",
        "aria-label": `${say("remove")}: ${row.name}`,
        title: say("remove"),
      }),
    ),
  );
}

/** @param {Row} row @param {OpenAssignment} assignment */
function removeEssay({ id }, assignment) {
  const { previous, following } = neighbours(sortedRows(assignment), id);
  change("page", "PATCH", `essays/${id}`, { removed: true }, () =>
    update({ focus: `essay-link-${(following ?? previous)?.id}` }),
  );
}
