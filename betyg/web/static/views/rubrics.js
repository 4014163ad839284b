// An assignment's rubrics, and the ways to get one: from her own, an example, a pasted table, a file or a blank.

import { h } from "../dom.js";
import { formOf } from "../files.js";
import { go, linkTo } from "../routes.js";
import { request } from "../server.js";
import { newId, put } from "../state.js";
import { attempt, change, fetched } from "../sync.js";
import { dotted, say } from "../words.js";
import { dialog, openDialog } from "./dialogs.js";
import { field, setTyped, typed } from "./fields.js";
import { button, buttonFor, card, downloadButton, fileButton, inRow, lines, link, loading, messages, note } from "./parts.js";

/** The route's name for a rubric that the assignment doesn't have yet. */
export const NEW_RUBRIC = "new";
const BLANK_LEVELS = 3;

/** Where the editor keeps a rubric until she saves it. @param {string} assignment @param {string} rubric */
export const editedRubric = (assignment, rubric) => `rubric-${assignment}-${rubric}`;

export const blankCriterion = () => ({ id: newId(), name: "", kind: "", descriptions: {} });

/** @param {number} position */
export const blankLevel = (position) => ({ id: newId(), name: say("level_number", { number: position + 1 }) });

/** @param {Rubric} rubric */
export const rubricName = ({ name, levels }) => name || say(levels.length ? "rubric" : "bare_criteria");

/** @param {Rubric} rubric */
const outline = ({ criteria, is_example }) =>
  h("span", { class: "note block" }, dotted(is_example && say("example_rubric"), criteria.map(({ name }) => name).join(", ")));

/** @param {About} about */
export function rubricList({ id, rubrics }) {
  const unsaved = [NEW_RUBRIC, ...rubrics.map((rubric) => rubric.id)].filter((rubric) => typed(editedRubric(id, rubric)));
  const save = (/** @type {Rubric[]} */ changed) => change("rubrics", "PATCH", `assignments/${id}`, { rubrics: changed });
  const line = (/** @type {Rubric} */ rubric, /** @type {number} */ position) => {
    const name = rubricName(rubric);
    const others = rubrics.toSpliced(position, 1);
    return {
      key: rubric.id,
      text: [h("strong", {}, name), outline(rubric)],
      actions: [
        buttonFor(say("edit"), name, () => go(linkTo(id, "rubric", rubric.id))),
        position > 0 && buttonFor(say("make_default"), name, () => save([rubric, ...others])),
        downloadButton(say("download"), `assignments/${id}/rubrics/${rubric.id}/file`, "rubrics", "small"),
        buttonFor(say("remove"), name, () => save(others)),
      ],
    };
  };
  return card(
    "rubrics",
    say("rubrics"),
    note(say(rubrics.length > 1 ? "rubrics_several" : "rubrics_note")),
    unsaved.map((rubric) =>
      h(
        "p",
        { class: "notice", "data-unsaved": true },
        say("rubric_unsaved"),
        " ",
        link(linkTo(id, "rubric", rubric), say("go_on_editing")),
      ),
    ),
    lines(rubrics.map(line)),
    inRow(button(say("add_rubric"), () => openDialog(() => choosing(id)))),
    messages("rubrics"),
  );
}

/** Whatever she chooses opens in the editor, and is saved from there. @param {string} assignment */
function choosing(assignment) {
  const start = (/** @type {Rubric} */ rubric) => {
    put("typed", editedRubric(assignment, NEW_RUBRIC), rubric);
    go(linkTo(assignment, "rubric", NEW_RUBRIC));
  };
  const read = (/** @type {FormData} */ form) =>
    attempt("dialog-table", async () => start(await request("POST", "rubrics/read", form)));
  const blank = () =>
    start({
      id: newId(),
      name: "",
      is_example: false,
      levels: [...Array(BLANK_LEVELS).keys()].map(blankLevel),
      criteria: [blankCriterion()],
    });
  // Word's plain text doesn't tell a new line in a cell from a new row, but its HTML does.
  const onpaste = (/** @type {ClipboardEvent} */ { clipboardData }) => {
    const [text, html] = ["text/plain", "text/html"].map((type) => clipboardData?.getData(type) ?? "");
    if (!html.includes("<table")) return;
    setTyped("dialog-table", text);
    read(formOf([], { text, html }));
  };
  /** @type {Rubric[] | undefined} */
  const known = fetched("rubrics");
  const line = (/** @type {Rubric} */ rubric, /** @type {number} */ position) => ({
    key: String(position),
    text: [h("strong", {}, rubricName(rubric)), outline(rubric)],
    actions: buttonFor(say("choose"), rubric.name, () => start(rubric)),
  });
  return dialog(
    { heading: say("add_rubric"), isWide: true },
    field("dialog-table", say("paste_rubric"), { rows: 3, onpaste }),
    inRow(
      button(say("read_table"), () => read(formOf([], { text: typed("dialog-table") })), { off: !typed("dialog-table").trim() }),
      fileButton("rubric-file", say("open_rubric_file"), (files) => read(formOf(files))),
      button(say("write_rubric"), blank),
    ),
    h("h3", {}, say("known_rubrics")),
    known ? lines(known.map(line)) : loading(),
  );
}
