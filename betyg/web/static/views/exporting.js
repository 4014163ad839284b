// Handing the work on: feedback to the pupils, grades to Excel and to the school's platform.

import { announce } from "../changes.js";
import { sortedRows } from "../order.js";
import { edit } from "../outbox.js";
import { request, saveFile, withQuery } from "../server.js";
import { put, state, update } from "../state.js";
import { attempt } from "../sync.js";
import { inEachLanguage, say } from "../words.js";
import { choice, typed } from "./fields.js";
import {
  button,
  card,
  downloadButton,
  fileButton,
  inRow,
  link,
  messages,
  note,
  notice,
  stack,
  twoColumns,
  working,
} from "./parts.js";
import { sheetLink, sheetSettings } from "./sheets.js";

const PLATFORMS = ["moodle", "canvas"];

/** @param {OpenAssignment} assignment */
export function exporting(assignment) {
  const { about, rows } = assignment;
  const left = rows.filter((row) => !row.final_grade).length;
  return stack(
    left > 0 && notice(say("ungraded_note", { count: left })),
    twoColumns([feedback(assignment)], [excel(about), platform(about)]),
  );
}

/** @param {OpenAssignment} assignment */
function feedback(assignment) {
  const { about } = assignment;
  const path = `assignments/${about.id}/sheets`;
  const [first] = sortedRows(assignment);
  const namedFor = typed("sheet-platform");
  const namings = [
    ["", say("named_by_pupil")],
    ...PLATFORMS.map((name) => [name, say("named_for", { platform: say(`platform_${name}`) })]),
  ];
  return card(
    "feedback",
    say("feedback"),
    note(say("feedback_note")),
    sheetSettings("class", about.sheet, about.topics, (sheet) =>
      edit(`classes/${about.class_id}`, { sheet }, { place: "feedback" }),
    ),
    first && inRow(link(sheetLink(about, first), say("preview_sheets"), { class: "button" })),
    choice("sheet-platform", say("sheet_names"), namings, namedFor),
    inRow(
      downloadButton(
        say("sheets_word"),
        namedFor ? withQuery(`${path}.zip`, { platform: namedFor }) : `${path}.zip`,
        "feedback",
        "primary",
      ),
      downloadButton(say("sheets_print"), `${path}.html`, "feedback"),
    ),
    state.busy.feedback && working(say("making_sheets")),
    messages("feedback"),
  );
}

/** @param {About} about */
function excel({ id }) {
  return card(
    "excel",
    "Excel",
    note(say("excel_note")),
    inRow(downloadButton(say("export_excel"), `assignments/${id}/workbook`, "excel")),
    messages("excel"),
  );
}

/** @param {About} about */
function platform({ id, grade_sheet }) {
  const path = `assignments/${id}/grade-sheet`;
  const keep = (/** @type {import("../files.js").Chosen[]} */ [{ path: file, file: data }]) =>
    attempt("platform", async () => {
      announce((await request("PUT", withQuery(path, { file }), data)) ?? {}, "platform");
      update({ gradeColumns: null });
    });
  const columns = state.gradeColumns;
  const column = columns?.includes(typed("grade-column")) ? typed("grade-column") : "";
  const fill = () =>
    attempt("platform", async () => {
      const filled = await request("GET", column ? withQuery(path, { column }) : path).catch((error) => {
        if (error.values?.columns) update({ gradeColumns: error.values.columns, focus: "grade-column" });
        throw error;
      });
      saveFile(new Blob([Uint8Array.from(atob(filled.data), (char) => char.charCodeAt(0))]), filled.file);
      put("notices", "platform", [inEachLanguage("sheet_filled", { count: filled.filled, file: filled.file }), ...filled.notes]);
    });
  const chooseColumn = (/** @type {string} */ chosen) => {
    put("typed", "grade-column", chosen);
    put("errors", "platform");
  };
  return card(
    "platform",
    say("platform"),
    note(say("platform_note")),
    grade_sheet && note(say("grade_sheet_is", { file: grade_sheet })),
    columns &&
      choice("grade-column", say("column_grade"), [["", ""], ...columns.map((name) => [name, name])], column, chooseColumn),
    inRow(
      grade_sheet && button(say("fill_grade_sheet"), fill),
      fileButton("grade-sheet", say(grade_sheet ? "other_grade_sheet" : "choose_grade_sheet"), keep),
    ),
    messages("platform"),
  );
}
