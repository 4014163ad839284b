// The workspace as a whole: what is kept, backups, erasing, and what to do when it can't be opened.

import { h } from "../dom.js";
import { HOME } from "../routes.js";
import { refresh, replaceWorkspace } from "../sync.js";
import { dateAndTime, say } from "../words.js";
import { askFirst } from "./dialogs.js";
import { encoderSettings } from "./encoder.js";
import { preference } from "./fields.js";
import {
  backLink,
  button,
  buttonFor,
  card,
  downloadButton,
  fileButton,
  inRow,
  lines,
  link,
  messages,
  note,
  stack,
  title,
  twoColumns,
} from "./parts.js";

/** @param {Overview} overview */
export function dataView(overview) {
  const { setup, temporary } = overview;
  return h(
    "div",
    { class: "stack", key: "data" },
    h("div", {}, backLink(HOME, say("all_assignments")), title(say("page_views.data"))),
    twoColumns(
      [
        card(
          "kept",
          say("your_data"),
          note(say(temporary ? "your_data_temporary" : "your_data_note")),
          link(say("facts_address"), say("facts"), { target: "_blank", rel: "noopener" }),
        ),
        backups(overview),
      ],
      [suggestionSettings(setup), encoderSettings(setup), erasing()],
    ),
  );
}

/** @param {Setup} setup */
export function suggestionSettings({ suggestions_forbidden }) {
  return card(
    "suggesting",
    say("heading_suggestion"),
    suggestions_forbidden ? note(say("suggestions_forbidden")) : [preference("suggestions"), note(say("suggestions_note"))],
  );
}

/** @param {Overview} overview */
export function troubleView(overview) {
  return h(
    "div",
    { class: "stack", key: "trouble" },
    title(say("trouble")),
    h("p", { class: "notice error", role: "alert" }, overview.trouble?.text),
    inRow(button(say("try_again"), refresh)),
    h("div", { class: "columns even" }, backups(overview), stack(erasing())),
  );
}

/** @param {Overview} overview */
function backups({ backups: automatic, trouble }) {
  const fromFile = (/** @type {import("../files.js").Chosen[]} */ [{ path, file }]) =>
    askFirst("restore_question", "restore", () => replaceWorkspace("backups", "PUT", "backup", file), { backup: path });
  const line = (/** @type {Overview["backups"][0]} */ { id, time }) => {
    const backup = dateAndTime(time);
    const restore = () =>
      askFirst("restore_question", "restore", () => replaceWorkspace("backups", "POST", `backups/${id}/restore`), { backup });
    return { key: id, text: backup, actions: buttonFor(say("restore"), backup, restore) };
  };
  return card(
    "backups",
    say("backups"),
    note(say(trouble ? "backups_in_trouble" : "backups_note")),
    inRow(
      !trouble && downloadButton(say("download_backup"), "backup", "backups"),
      fileButton("backup-file", say("restore_from_file"), fromFile),
    ),
    messages("backups"),
    automatic.length > 0 && [h("h3", {}, say("automatic_backups")), lines(automatic.map(line))],
  );
}

function erasing() {
  const eraseAll = () => askFirst("erase_all_question", "erase_all", () => replaceWorkspace("erasing", "DELETE", "everything"));
  return card(
    "erasing",
    say("erase_all"),
    note(say("erase_all_note")),
    inRow(button(say("erase_all"), eraseAll, { class: "danger" })),
    messages("erasing"),
  );
}
