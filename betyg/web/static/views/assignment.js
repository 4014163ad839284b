// What all the views of one assignment share: its name, how much is left, and the tabs.

import { classes, h } from "../dom.js";
import { nextToGrade, sortedRows } from "../order.js";
import { HOME, linkTo } from "../routes.js";
import { state } from "../state.js";
import { say } from "../words.js";
import { adding } from "./adding.js";
import { gone } from "./class.js";
import { cograding, leaving } from "./cograding.js";
import { draftChanges } from "./drafts.js";
import { essayList } from "./essay-list.js";
import { compare, essayView } from "./essay.js";
import { exporting } from "./exporting.js";
import { historyView } from "./history.js";
import { backLink, link, meter, notice, title } from "./parts.js";
import { rubricEditor } from "./rubric-editor.js";
import { settings } from "./settings.js";
import { sheetPreview } from "./sheets.js";
import { summary } from "./summary.js";

/** @type {Record<string, [tab: string, draw: (assignment: OpenAssignment, overview: Overview) => unknown]>} */
const VIEWS = {
  essays: ["essays", essayList],
  add: ["essays", adding],
  history: ["essays", historyView],
  essay: ["essay", essayView],
  changes: ["essay", draftChanges],
  compare: ["essay", compare],
  summary: ["summary", summary],
  export: ["export", exporting],
  sheet: ["export", sheetPreview],
  cograding: ["cograding", cograding],
  leaving: ["cograding", leaving],
  settings: ["settings", settings],
  rubric: ["settings", rubricEditor],
};

/** @param {Overview} overview */
export function assignmentView(overview) {
  const { assignment } = overview;
  if (!assignment) return gone("assignment_gone");
  const { about, rows } = assignment;
  const { view } = state.route;
  const [tab, draw] = VIEWS[view];
  const isOneEssay = view === "essay";
  return h(
    "div",
    { class: "stack", key: about.id },
    h(
      "div",
      { class: classes("heading", isOneEssay && "compact") },
      h(
        "div",
        {},
        !isOneEssay && backLink(HOME, say("all_assignments")),
        h(
          "div",
          { class: "row baseline" },
          isOneEssay ? h("strong", {}, about.name) : title(about.name),
          about.class_name && link(linkTo("class", about.class_id), about.class_name, { class: "note" }),
          about.is_sample && h("span", { class: "note" }, say("model_written")),
        ),
      ),
      rows.length > 0 && tally(rows),
    ),
    tabs(assignment, tab),
    about.uses_model && overview.setup.model?.demo && notice(say("demo")),
    h("div", { key: view, tabindex: -1 }, draw(assignment, overview)),
  );
}

/** @param {Row[]} rows */
function tally(rows) {
  const [graded, total] = [rows.filter((row) => row.grade).length, rows.length];
  const left = graded < total ? say("left", { count: total - graded }) : say("all_done");
  return h(
    "p",
    { class: "tally", id: "tally" },
    h("span", {}, say("graded_of", { graded, total }), " · ", h("strong", {}, left)),
    meter(graded, total),
  );
}

/** On a phone the tabs scroll sideways. @param {HTMLElement} tabs */
function showCurrent(tabs) {
  const tab = /** @type {HTMLElement | null} */ (tabs.querySelector("[aria-current]"));
  if (tab) tabs.scrollLeft = tab.offsetLeft + (tab.offsetWidth - tabs.offsetWidth) / 2;
}

/** @param {OpenAssignment} assignment @param {string} shown */
function tabs(assignment, shown) {
  const { id } = assignment.about;
  const rows = sortedRows(assignment);
  const essay = shown === "essay" ? state.route.ids[0] : (nextToGrade(rows) ?? rows[0])?.id;
  const links = [
    ["essays", linkTo(id)],
    ["essay", essay && linkTo(id, "essay", essay)],
    ...["summary", "export", "cograding", "settings"].map((name) => [name, linkTo(id, name)]),
  ];
  const tab = (/** @type {string[]} */ [name, href]) =>
    href && link(href, say(`page_views.${name}`), { key: name, "aria-current": name === shown ? "page" : null });
  return h("nav", { class: "tabs", key: `tabs-${shown}`, "aria-label": say("assignment"), mounted: showCurrent }, links.map(tab));
}
