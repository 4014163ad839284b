// Texts that belong to an assignment but to no pupil: its sources, and graded examples.

import { h } from "../dom.js";
import { formOf } from "../files.js";
import { linkTo } from "../routes.js";
import { refusal, request } from "../server.js";
import { put } from "../state.js";
import { attempt, change, fetched } from "../sync.js";
import { dotted, gradeText, say, shortened } from "../words.js";
import { closeDialog, dialog, openDialog } from "./dialogs.js";
import { choice, field, setTyped, typed } from "./fields.js";
import { badge, button, buttonFor, card, fileButton, inRow, lines, link, messages, note } from "./parts.js";

const BEGINNING_CHARS = 80;

/** The text is pasted, or read from a file. */
function textField() {
  const read = (/** @type {import("../files.js").Chosen[]} */ files) =>
    attempt("dialog-text", async () => {
      const { name, text } = await request("POST", "texts/read", formOf(files));
      setTyped("dialog-text", text);
      setTyped("dialog-name", typed("dialog-name") || name);
    });
  return [
    field("dialog-text", say("the_text"), { rows: 8 }),
    inRow(fileButton("text-file", say("read_from_file"), read, { class: "small" })),
  ];
}

/** @param {() => unknown} save */
const unlessEmpty = (save) => () =>
  typed("dialog-text").trim() ? save() : put("errors", "dialog-text", refusal("nothing_pasted"));

/** @param {About} about */
export function sourceTexts({ id, sources }) {
  const path = `assignments/${id}`;
  const add = unlessEmpty(() => change("dialog", "PATCH", path, { sources: [...sources, typed("dialog-text")] }, closeDialog));
  const line = (/** @type {string} */ text, /** @type {number} */ position) => {
    const name = say("source_number", { number: position + 1 });
    const remove = () => change("source-texts", "PATCH", path, { sources: sources.toSpliced(position, 1) });
    return {
      key: name,
      text: [name, h("span", { class: "note block" }, shortened(text, BEGINNING_CHARS))],
      actions: buttonFor(say("remove"), name, remove),
    };
  };
  const open = () => openDialog(() => dialog({ heading: say("add_source"), action: say("add"), submit: add }, textField()));
  return card(
    "source-texts",
    say("source_texts"),
    note(say("source_texts_note")),
    lines(sources.map(line)),
    inRow(button(say("add_source"), open)),
    messages("source-texts"),
  );
}

/** @param {OpenAssignment} assignment */
export function exampleTexts({ about, examples }) {
  const line = (/** @type {OpenAssignment["examples"][0]} */ { id, name, grade }) => ({
    key: id,
    text: [badge(grade, "other"), " ", link(linkTo(about.id, "compare", id), name)],
    actions: buttonFor(say("remove"), name, () => change("example-texts", "PATCH", `essays/${id}`, { removed: true })),
  });
  return card(
    "example-texts",
    say("example_texts"),
    note(say("example_texts_note")),
    lines(examples.map(line)),
    inRow(button(say("add_example"), () => openDialog(() => exampleDialog(about)))),
    messages("example-texts"),
  );
}

/** @param {About} about */
function exampleDialog({ id, scale }) {
  /** @type {{ draft: string, name: string, assignment: string, class_name: string, grade: string }[]} */
  const earlier = fetched(`assignments/${id}/example-choices`) ?? [];
  const [draft, grade] = [typed("dialog-draft"), typed("dialog-grade")];
  const add = (/** @type {object} */ body) => change("dialog", "POST", `assignments/${id}/examples`, body, closeDialog);
  const addText = unlessEmpty(() =>
    grade
      ? add({ name: typed("dialog-name").trim() || say("example"), text: typed("dialog-text"), grade })
      : put("errors", "dialog-grade", refusal("no_grade")),
  );
  const options = earlier.map((essay) => [
    essay.draft,
    dotted(gradeText(essay.grade), essay.name, essay.assignment, essay.class_name),
  ]);
  return dialog(
    { heading: say("add_example"), action: say("add"), submit: draft ? () => add({ draft }) : addText },
    options.length > 0 && choice("dialog-draft", say("example_origin"), [["", say("example_new")], ...options], draft),
    !draft && [
      h(
        "div",
        { class: "pair" },
        field("dialog-name", say("example_name")),
        choice(
          "dialog-grade",
          say("example_grade"),
          ["", ...scale].map((option) => [option, option]),
          grade,
        ),
      ),
      textField(),
    ],
  );
}
