// An essay's drafts. Looking at one changes nothing; she says which is in use.

import { rubricOf } from "../assessing.js";
import { h } from "../dom.js";
import { go, linkTo } from "../routes.js";
import { current, state } from "../state.js";
import { change } from "../sync.js";
import { byName, date, dotted, say } from "../words.js";
import { givenLevels } from "./criteria.js";
import { closeDialog, dialog, openDialog } from "./dialogs.js";
import { choice, field, optionsOf, typed } from "./fields.js";
import { backLink, badge, button, card, lines, link, loading, note, stack } from "./parts.js";

const NEW_PUPIL = "+";

/** When, and in which files. @param {OpenEssay["drafts"][0]} [draft] */
export const handedIn = (draft) => draft && dotted(date(draft.added), ...draft.files);

/** @param {Row} row @param {OpenEssay} essay @param {About} about */
export function draftLinks(row, essay, about) {
  const drafts = essay.drafts.filter(({ removed }) => !removed).toSorted((first, second) => first.number - second.number);
  if (drafts.length < 2) return null;
  const position = drafts.findIndex(({ id }) => id === essay.draft);
  const draftLink = (/** @type {OpenEssay["drafts"][0]} */ draft) =>
    link(linkTo(about.id, "essay", row.id, ...(draft.id === row.draft ? [] : [draft.id])), say("draft_number", draft), {
      class: "draft",
      title: handedIn(draft),
      "aria-current": draft.id === essay.draft ? "true" : null,
    });
  return [
    drafts.map(draftLink),
    position > 0 && link(linkTo(about.id, "changes", row.id, essay.draft, drafts[position - 1].id), say("page_views.changes")),
    h("span", {}, handedIn(drafts[position])),
  ];
}

/** In the place of the grade panel. @param {Row} row @param {OpenEssay | undefined} essay @param {About} about */
export function earlierDraftPanel(row, essay, about) {
  const draft = essay?.drafts.find(({ id }) => id === essay.draft);
  if (!essay || !draft) return null;
  const { grade, comment } = essay.assessment;
  const back = linkTo(about.id, "essay", row.id);
  return h(
    "div",
    { class: "panel first" },
    card(
      "other-draft",
      say("other_draft", { number: draft.number }),

      h("p", {}, say("other_draft_note", { number: row.draft_number })),
      grade && h("p", { class: "row" }, say("heading_grade"), badge(grade, "own")),
      givenLevels(essay.assessment, rubricOf(row, about)),
      comment && h("p", { class: "comment" }, comment),
      link(back, say("to_draft_in_use", { number: row.draft_number }), { class: "button primary" }),
      button(say("use_draft"), () => change("page", "PATCH", `essays/${row.id}`, { draft: draft.id }, () => go(back))),
    ),
  );
}

/** @param {Row} row @param {OpenEssay} essay @param {OpenAssignment} assignment */
export function draftTools(row, { draft, drafts }, { about }) {
  const path = `drafts/${draft}`;
  const restore = (/** @type {OpenEssay["drafts"][0]} */ { id, number }) =>
    button(say("restore_draft", { number }), () => change("page", "PATCH", `drafts/${id}`, { removed: false }), {
      class: "small",
    });
  const remove = () => change("page", "PATCH", path, { removed: true }, () => go(linkTo(about.id, "essay", row.id)));
  return [
    button(say("move_draft"), () => openDialog(() => moveDialog(row, path)), { class: "small" }),
    drafts.filter(({ removed }) => removed).map(restore),
    drafts.filter(({ removed }) => !removed).length > 1 && button(say("remove_draft"), remove, { class: "danger small" }),
  ];
}

/** @param {Row} row @param {string} path */
function moveDialog(row, path) {
  const { assignment } = current();
  if (!assignment) return null;
  const chosen = typed("dialog-pupil");
  const others = assignment.pupils.filter(({ id }) => !row.pupils.includes(id)).toSorted(byName());
  const body = chosen === NEW_PUPIL ? { pupil: "", name: typed("dialog-name") } : { pupil: chosen };
  const submit = () => (chosen ? change("dialog", "PATCH", path, body, () => go(linkTo(assignment.about.id))) : closeDialog());
  return dialog(
    { heading: say("move_draft"), action: say("move"), submit },
    note(say("move_draft_note")),
    choice("dialog-pupil", say("pupil"), [["", ""], [NEW_PUPIL, say("new_pupil")], ...optionsOf(others)], chosen),
    chosen === NEW_PUPIL && field("dialog-name", say("pupil_name")),
  );
}

/** @param {string} name @param {Remark[]} listed @param {"topic" | "comment"} detail */
function remarks(name, listed, detail) {
  const line = (/** @type {Remark} */ remark, /** @type {number} */ position) => ({
    key: String(position),
    text: [say("quoted", remark), " ", h("span", { class: "note comment" }, remark[detail] || remark.topic)],
  });
  return (
    (listed.length > 0 || name === "mended") &&
    card(name, say(`changes_${name}`, { count: listed.length }), lines(listed.map(line)))
  );
}

/** What changed between two drafts. It has no score for growth. @param {OpenAssignment} assignment */
export function draftChanges({ about, rows, essays }) {
  const [id, draft] = state.route.ids;
  const [row, essay] = [rows.find((other) => other.id === id), essays[id]];
  if (!row || !essay?.comparison || essay.draft !== draft) return loading();
  const { number, pieces, mended, remaining, untouched } = essay.comparison;
  const piece = (/** @type {(typeof pieces)[0]} */ { kind, text }) =>
    kind === "same" ? text : h(kind === "added" ? "ins" : "del", {}, text);
  return stack(
    backLink(linkTo(about.id, "essay", id), row.name),
    h(
      "div",
      { class: "grading" },
      h(
        "article",
        { class: "card paper", id: "changes" },
        h(
          "h2",
          {},
          say("changes_between", { earlier: number, later: essay.drafts.find((other) => other.id === draft)?.number ?? "" }),
        ),
        h("p", { class: "row note" }, h("ins", {}, say("text_added")), h("del", {}, say("text_removed"))),
        h("div", { class: "prose", lang: about.language }, pieces.map(piece)),
      ),
      stack(
        remarks("untouched", untouched, "comment"),
        remarks("mended", mended, "topic"),
        remarks("remaining", remaining, "topic"),
      ),
    ),
  );
}
