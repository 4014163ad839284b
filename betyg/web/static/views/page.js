// The frame around every view.

import { topOf } from "../changes.js";
import { classes, h } from "../dom.js";
import { isAtRisk, isUnsaved, prefer } from "../outbox.js";
import { HOME, linkTo } from "../routes.js";
import { request } from "../server.js";
import { current, state, update } from "../state.js";
import { attempt, undo } from "../sync.js";
import { languageName, languages, say, spoken } from "../words.js";
import { assignmentView } from "./assignment.js";
import { classView } from "./class.js";
import { dataView, troubleView } from "./data.js";
import { askFirst, questionDialog } from "./dialogs.js";
import { home } from "./home.js";
import { button, link, messages, note, stack, title } from "./parts.js";
import { pupilView } from "./pupil.js";

/** @type {Record<string, (overview: Overview) => unknown>} */
const VIEWS = { home, data: dataView, class: classView, pupil: pupilView };

export function page() {
  if (state.hasQuit)
    return h("div", {}, header(null, false), h("main", {}, stack(title(say("has_quit")), note(say("has_quit_note")))));
  const overview = state.overview && current();
  const view = overview?.trouble ? troubleView : (VIEWS[state.route.view] ?? assignmentView);
  const main = h(
    "main",
    { class: state.isDragging ? "dragging" : null, tabindex: -1 },
    overview?.temporary &&
      h("p", { class: "notice", id: "temporary" }, h("strong", {}, say("temporary")), " ", say("temporary_note")),
    messages("overview"),
    messages("page"),
    overview && view(overview),
    overview && state.dialog?.(),
    state.question && questionDialog(state.question),
  );
  return h("div", {}, header(overview, hasUnsavedField(main)), main, overview && footer(overview));
}

/** @param {import("../dom.js").Tree | string} node @returns {boolean} */
const hasUnsavedField = (node) =>
  typeof node !== "string" && (Boolean(node.props["data-unsaved"]) || node.children.some(hasUnsavedField));

/** @param {Overview} overview @param {boolean} hasUnsaved */
function savingStatus({ temporary, trouble }, hasUnsaved) {
  if (isUnsaved()) return state.isOffline || state.errors.saving || trouble ? "not_saved" : "saving";
  if (hasUnsaved || state.upload) return "not_saved";
  if (Object.values(state.busy).some(Boolean)) return "busy";
  return temporary ? "kept_for_now" : "saved";
}

/** It stays in sight, and has room of its own for the latest change, which so covers nothing. @param {Overview | null} overview @param {boolean} hasUnsaved */
function header(overview, hasUnsaved) {
  const languageButton = (/** @type {string} */ code) =>
    button(languageName(code, code), () => prefer({ language: code }), {
      lang: code,
      "aria-pressed": document.documentElement.lang === code,
    });
  const status = overview && savingStatus(overview, hasUnsaved);
  return h(
    "header",
    {},
    h(
      "div",
      { class: "top" },
      link(HOME, [h("img", { src: "static/icon.svg", alt: "", width: 26, height: 26 }), "betyg"], { class: "brand" }),
      h("div", { class: "latest", id: "latest", role: "status" }, overview && lastChange()),
      h(
        "p",
        { class: classes("saved", status === "not_saved" && "warning"), id: "saved" },
        status && !overview?.trouble && say(status),
      ),
      overview && h("div", { class: "segments", role: "group", "aria-label": say("language") }, languages().map(languageButton)),
    ),
    !state.hasQuit && savingTrouble(),
  );
}

function lastChange() {
  const change = state.lastChange;
  if (!change) return null;
  const direction = topOf("redo") === change.id ? "redo" : "undo";
  return [
    h("span", { title: spoken(change.text) }, spoken(change.text)),
    button(say(direction), () => undo(direction, change.id), {
      id: "undo",
      title: direction === "undo" ? "Ctrl+Z" : "Ctrl+Y",
      class: "small",
      "aria-keyshortcuts": direction === "undo" ? "Control+Z" : "Control+Y",
    }),
  ];
}

function savingTrouble() {
  const cause = state.isOffline ? say("error_offline") : state.errors.saving && spoken(state.errors.saving.messages);
  return (
    cause &&
    h("p", { class: "notice error", role: "alert" }, cause, " ", isUnsaved() && say(isAtRisk() ? "unsaved_in_tab" : "unsaved"))
  );
}

/** @param {Overview} overview */
function footer({ setup }) {
  const quit = () => attempt("page", () => request("POST", "quit").then(() => update({ hasQuit: true })));
  const outside = { target: "_blank", rel: "noopener" };
  return h(
    "footer",
    { class: "row" },
    link(say("guide_address"), say("guide"), outside),
    link(say("facts_address"), say("facts"), outside),
    link(linkTo("data"), say("page_views.data")),
    setup.can_quit && button(say("quit"), () => askFirst("quit_question", "quit", quit), { class: "small" }),
  );
}
