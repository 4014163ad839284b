// Adding essays: from files, or by pasting one.

import { h } from "../dom.js";
import { linkTo } from "../routes.js";
import { state } from "../state.js";
import { addFiles, addPasted, pasteFields, previewAgain } from "../uploads.js";
import { say } from "../words.js";
import { askForClassList } from "./class.js";
import { field } from "./fields.js";
import { button, card, fileButton, inRow, link, messages, note, notice, stack, submitting, working } from "./parts.js";
import { previewCard } from "./preview.js";
import { taskField } from "./settings.js";

/** @param {OpenAssignment} assignment @param {Overview} overview */
export function adding(assignment, { setup, preferences }) {
  const { about } = assignment;
  if (about.is_copy) return notice(say("colleagues_assignment"));
  const upload = state.upload?.assignment === about.id ? state.upload : null;
  return stack(
    upload && previewCard(upload, preferences.hide_names, assignment.missing),
    !upload?.pasted &&
      h(
        "div",
        { class: "columns even" },
        dropZone(assignment, Boolean(upload)),
        stack(!upload && paste(assignment), card("task-card", say("task"), taskField(about, setup))),
      ),
  );
}

/** @param {OpenAssignment} assignment @param {boolean} isMore */
function dropZone({ about: { id, class_id, class_name }, pupils }, isMore) {
  const add = (/** @type {import("../files.js").Chosen[]} */ files) => addFiles(id, files);
  return card(
    "drop",
    say(isMore ? "drop_more" : "drop"),
    note(say("formats")),
    inRow(
      fileButton("files", say("choose_files"), add, { multiple: true, class: isMore ? null : "primary" }),
      fileButton("folder", say("choose_folder"), add, { webkitdirectory: true }),
    ),
    class_name &&
      !pupils.length &&
      note(button(say("give_class_list"), () => askForClassList(class_id, previewAgain), { class: "plain" })),
    state.busy.upload && working(say("reading")),
    messages("upload"),
  );
}

/** @param {OpenAssignment} assignment */
function paste({ about: { id }, rows }) {
  const fields = pasteFields(id);
  return card(
    "paste",
    say("paste"),
    h(
      "form",
      { class: "stack tight", onsubmit: submitting(() => addPasted(id)), novalidate: true },
      field(fields.name, say("pupil_name")),
      field(fields.text, say("pasted_text"), { rows: 4 }),
      inRow(h("button", {}, say("add")), rows.length > 0 && link(linkTo(id), say("to_essays"))),
    ),
  );
}
