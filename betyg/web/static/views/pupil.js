// One pupil over the term, and what can be done with her record.

import { h } from "../dom.js";
import { edit } from "../outbox.js";
import { go, linkTo } from "../routes.js";
import { fetchFile } from "../server.js";
import { state } from "../state.js";
import { change, erase, fetched } from "../sync.js";
import { byName, date, dotted, say } from "../words.js";
import { className, gone } from "./class.js";
import { askFirst, closeDialog, dialog, openDialog } from "./dialogs.js";
import { checkbox, choice, optionsOf, savedField, typed } from "./fields.js";
import {
  backLink,
  badge,
  button,
  card,
  downloadButton,
  framed,
  inRow,
  link,
  loading,
  messages,
  note,
  notice,
  printButton,
  stack,
  title,
} from "./parts.js";

/** @param {Overview} overview */
export function pupilView({ pupil, class: opened, classes, preferences }) {
  if (!pupil || !opened || pupil.id !== state.route.ids[1]) return gone("pupil_gone");
  return h(
    "div",
    { class: "stack", key: pupil.id },
    h("div", {}, backLink(linkTo("class", opened.id), className(opened)), title(pupil.name)),
    preferences.hide_names && notice(say("names_shown_here")),
    h(
      "div",
      { class: "columns" },
      stack(pupil.texts.length > 0 && termPage(pupil), texts(pupil)),
      stack(record(pupil, opened, classes), personalData(pupil)),
    ),
  );
}

/** @param {OpenPupil} pupil */
function termPage({ id }) {
  const path = `pupils/${id}/term.html`;
  const html = fetched(path, async () => (await fetchFile(path)).text());
  return card(
    "term",
    say("term"),
    note(say("term_note")),
    inRow(html && printButton("primary"), downloadButton(say("download"), path, "term")),
    messages("term"),
    html ? framed(say("term"), html) : loading(),
  );
}

/** @param {OpenPupil} pupil */
function texts({ texts: written }) {
  const entry = (/** @type {PupilText} */ { assignment, name, essay, draft, number, added, in_use, grade }) =>
    h(
      "li",
      { key: draft },
      h(
        "span",
        { class: "grow" },
        link(linkTo(assignment, "essay", essay, draft), name),
        note(dotted(date(added), (number > 1 || !in_use) && say("draft_number", { number }))),
      ),
      grade && badge(grade, in_use ? "own" : "other"),
    );
  return card(
    "texts",
    say("pupils_texts"),
    written.length ? h("ul", { class: "lines" }, written.map(entry)) : note(say("no_essays_yet")),
  );
}

/** @param {string} pupil @param {boolean} isLeftOut */
export const spellingSwitch = (pupil, isLeftOut) =>
  checkbox(say("without_spelling"), isLeftOut, (isOn) => edit(`pupils/${pupil}`, { without_spelling: isOn }));

/** @param {OpenPupil} pupil @param {OpenClass} opened @param {ListedClass[]} classes */
function record(pupil, opened, classes) {
  const path = `pupils/${pupil.id}`;
  const name = `pupil-name-${pupil.id}`;
  const classmates = opened.pupils.filter(({ id }) => id !== pupil.id).toSorted(byName());
  const otherClasses = classes.filter(({ id, name: called, removed }) => id !== opened.id && called && !removed);
  const merge = (/** @type {string} */ into) =>
    change("dialog", "POST", `${path}/merge`, { into }, () => go(linkTo("class", opened.id, into)));
  const move = (/** @type {string} */ class_id) =>
    change("dialog", "PATCH", path, { class_id }, () => go(linkTo("class", class_id, pupil.id)));
  return card(
    "record",
    say("pupil"),
    savedField(name, say("pupil_name"), pupil.name, (text) => change(name, "PATCH", path, { name: text }), { required: true }),
    pupil.other_names.length > 0 && note(say("other_names", { names: pupil.other_names.join(", ") })),
    spellingSwitch(pupil.id, pupil.without_spelling),
    checkbox(say("has_left"), pupil.removed, (removed) => edit(path, { removed })),
    inRow(
      classmates.length > 0 && button(say("merge"), () => pick("merge", say("merge_into", pupil), classmates, merge)),
      otherClasses.length > 0 && button(say("move_pupil"), () => pick("move_pupil", say("class_name"), otherClasses, move)),
    ),
  );
}

/** Asks her to choose one of these. @param {string} heading @param {string} label @param {Named[]} named @param {(id: string) => unknown} action */
function pick(heading, label, named, action) {
  const chosen = () => typed("dialog-choice");
  const submit = () => (chosen() ? action(chosen()) : closeDialog());
  openDialog(() =>
    dialog(
      { heading: say(heading), action: say(heading), submit },
      choice("dialog-choice", label, [["", ""], ...optionsOf(named)], chosen()),
    ),
  );
}

/** @param {OpenPupil} pupil */
function personalData({ id, name, class_id }) {
  const erasePupil = () =>
    askFirst("erase_pupil_question", "erase_for_good", () => erase("personal", `pupils/${id}`, linkTo("class", class_id)), {
      name,
    });
  return card(
    "personal",
    say("personal_data"),
    note(say("personal_data_note")),
    inRow(
      downloadButton(say("export_pupil"), `pupils/${id}/export`, "personal"),
      button(say("erase_pupil"), erasePupil, { class: "danger" }),
    ),
    messages("personal"),
  );
}
