// A class over the term: its pupils by assignments, its list of names, and when to erase it.

import { h } from "../dom.js";
import { formOf } from "../files.js";
import { HOME, go, linkTo } from "../routes.js";
import { state } from "../state.js";
import { change, erase } from "../sync.js";
import { byName, date, gradeText, say } from "../words.js";
import { askFirst, closeDialog, dialog, openDialog } from "./dialogs.js";
import { field, savedField, typed } from "./fields.js";
import {
  backLink,
  button,
  card,
  downloadButton,
  fileButton,
  inRow,
  link,
  loading,
  messages,
  note,
  notice,
  scrolling,
  stack,
  title,
  twoColumns,
} from "./parts.js";

/** @param {{ name: string }} named */
export const className = ({ name }) => name || say("no_class");

/** For what another tab has removed. @param {string} phrase */
export const gone = (phrase) =>
  state.isLoaded ? stack(title(say(phrase)), h("p", {}, link(HOME, say("all_assignments")))) : loading();

/** @param {Overview} overview */
export function classView({ class: opened, classes, preferences }) {
  if (!opened || opened.id !== state.route.ids[0]) return gone("class_gone");
  const isDue = classes.find(({ id }) => id === opened.id)?.erase_due;
  return h(
    "div",
    { class: "stack", key: opened.id },
    h("div", {}, backLink(HOME, say("all_assignments")), title(className(opened))),
    preferences.hide_names && notice(say("names_shown_here")),
    isDue &&
      notice(
        say("erase_due", { name: className(opened), date: date(`${opened.erase_after} 12:00:00`) }),
        " ",
        eraseButton(opened, "small"),
      ),
    termTable(opened),
    twoColumns([classSettings(opened)], []),
  );
}

/** @param {OpenClass} opened */
function termTable({ id, assignments, pupils }) {
  const heading = (/** @type {OpenClass["assignments"][0]} */ assignment) =>
    h("th", { scope: "col" }, link(linkTo(assignment.id), assignment.name), note(date(assignment.created)));
  const line = (/** @type {OpenClass["pupils"][0]} */ pupil) => {
    const cell = (/** @type {Named} */ assignment) => {
      const handedIn = pupil.essays[assignment.id];
      const label = handedIn?.grade
        ? h("strong", {}, gradeText(handedIn.grade))
        : handedIn?.earlier_grade
          ? say("earlier_grade", { grade: gradeText(handedIn.earlier_grade) })
          : say("handed_in");
      return h("td", {}, handedIn && link(linkTo(assignment.id, "essay", handedIn.essay), label));
    };
    return h(
      "tr",
      { key: pupil.id },
      h("th", { scope: "row" }, link(linkTo("class", id, pupil.id), pupil.name), pupil.removed && note(say("has_left"))),
      assignments.map(cell),
    );
  };
  return card(
    "term",
    say("term"),
    inRow(
      h("p", { class: "note grow" }, say(pupils.length ? "term_table_note" : "no_pupils")),
      button(say("add_class_list"), () => askForClassList(id)),
      pupils.length > 0 && downloadButton(say("export_excel"), `classes/${id}/workbook`, "term"),
    ),
    messages("term"),
    pupils.length > 0 &&
      scrolling(
        say("term"),
        h(
          "table",
          { class: "term" },
          h("thead", {}, h("tr", {}, h("th", { scope: "col" }, say("pupil")), assignments.map(heading))),
          h("tbody", {}, pupils.toSorted(byName()).map(line)),
        ),
      ),
  );
}

/** @param {string} id The class's. @param {() => unknown} [then] */
export function askForClassList(id, then) {
  const send = async (/** @type {FormData} */ form) =>
    (await change("dialog", "POST", `classes/${id}/list`, form, closeDialog)) && then?.();
  openDialog(() =>
    dialog(
      { heading: say("class_list"), action: say("add_pupils"), submit: () => send(formOf([], { text: typed("dialog-names") })) },
      note(say("class_list_note")),
      field("dialog-names", say("class_list_names"), { rows: 8 }),
      inRow(fileButton("class-list-file", say("choose_class_list"), (files) => send(formOf(files)), { class: "small" })),
    ),
  );
}

/** @param {OpenClass} opened @param {string} look */
function eraseButton(opened, look = "") {
  const eraseClass = () => erase("class-settings", `classes/${opened.id}`, HOME);
  return button(
    say("erase_class"),
    () => askFirst("erase_class_question", "erase_for_good", eraseClass, { name: className(opened) }),
    { class: `danger ${look}` },
  );
}

/** @param {OpenClass} opened */
function classSettings(opened) {
  const path = `classes/${opened.id}`;
  const [name, eraseAfter] = [`class-name-${opened.id}`, `erase-after-${opened.id}`];
  return card(
    "class-settings",
    say("page_views.settings"),
    savedField(name, say("class_name"), opened.name, (text) => change(name, "PATCH", path, { name: text }), { required: true }),
    savedField(
      eraseAfter,
      say("erase_after"),
      opened.erase_after,
      (day) => change(eraseAfter, "PATCH", path, { erase_after: day }),
      { type: "date", hint: say("erase_after_hint") },
    ),
    inRow(
      button(say("remove_class"), () => change("class-settings", "PATCH", path, { removed: true }, () => go(HOME))),
      eraseButton(opened),
    ),
    messages("class-settings"),
  );
}
