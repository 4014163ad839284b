// One essay to read and grade, or two side by side.

import { h } from "../dom.js";
import { earlierGrade, walkedRows } from "../order.js";
import { go, linkTo } from "../routes.js";
import { state } from "../state.js";
import { change } from "../sync.js";
import { gradeText, say } from "../words.js";
import { draftLinks, draftTools, handedIn, earlierDraftPanel } from "./drafts.js";
import { preference, savedField } from "./fields.js";
import { gradeKeys } from "./grade-keys.js";
import { gradePanel } from "./grade-panel.js";
import { markedText, markingTools } from "./marks.js";
import { backLink, badge, button, chip, folded, inRow, link, loading, notice, stack, steps, title } from "./parts.js";
import { pictures } from "./pictures.js";
import { prose } from "./prose.js";
import { spellingSwitch } from "./pupil.js";
import { sheetLink } from "./sheets.js";
import { sources, strayChoices } from "./sources.js";
import { areSuggestionsOn } from "./suggestion.js";

/** @param {OpenAssignment} assignment @param {Overview} overview */
export function essayView(assignment, overview) {
  const { about, rows, essays } = assignment;
  const [id, wanted] = state.route.ids;
  const row = rows.find((other) => other.id === id);
  if (!row)
    return state.isLoaded ? stack(title(say("essay_gone")), h("p", {}, link(linkTo(about.id), say("to_essays")))) : loading();
  const draft = wanted ?? row.draft;
  const essay = essays[id]?.draft === draft ? essays[id] : undefined;
  const members = assignment.pupils.filter((pupil) => row.pupils.includes(pupil.id));
  const isInUse = draft === row.draft;
  return h(
    "div",
    { class: "grading" },
    h(
      "article",
      { class: "card paper", tabindex: -1, "aria-labelledby": "title" },
      h(
        "div",
        {},
        inRow(
          h("div", { class: "grow" }, title(row.name)),
          steps(walkedRows(assignment), row, (other) => linkTo(about.id, "essay", other.id)),
        ),
        h(
          "p",
          { class: "row note" },
          isInUse && row.words > 0 && say("word_count", { count: row.words }),
          members.length > 1 && h("span", {}, members.map(({ name }) => name).join(", ")),
          essay && draftLinks(row, essay, about),
        ),
      ),
      isInUse && warnings(row, essay),
      essay ? [pictures(essay, overview.preferences), markedText(row, essay, assignment)] : loading(),
      essay?.text && [markingTools(row, essay), sources(essay, about)],
      essay && more(row, essay, assignment, overview),
    ),
    isInUse ? gradePanel(row, essay, assignment, overview) : earlierDraftPanel(row, essay, about),
  );
}

/** A second look is told beside the grade, where it doesn't push the text about. @param {Row} row @param {OpenEssay} [essay] */
function warnings(row, essay) {
  const warning = (/** @type {string} */ key, /** @type {string} */ heading, /** @type {unknown[]} */ ...content) =>
    h("li", { key }, chip(heading), " ", content);
  const flags = row.flags.filter(({ flag }) => flag !== "second_look");
  const shown = flags.map(({ flag, title: heading, evidence }) => warning(flag, heading, evidence));
  const strays = essay && strayChoices(essay);
  // They go with their flag, which leaves when she has said that all belongs.
  if (strays)
    shown.splice(
      flags.findIndex(({ flag }) => flag === "stray_passage") + 1 || shown.length,
      0,
      h("li", { key: "strays" }, strays),
    );
  const grade = earlierGrade(row);
  if (grade) {
    const keep = () => change("page", "PATCH", `drafts/${row.draft}/assessment`, { grade, was: { grade: row.grade } });
    const { comment } = essay?.drafts.findLast((draft) => draft.id !== row.draft && !draft.removed && draft.grade) ?? {};
    const before = comment && h("p", { class: "note comment" }, say("commented_earlier", { comment }));
    shown.unshift(
      warning(
        "earlier",
        say("new_draft"),
        say("graded_earlier", { grade: gradeText(grade) }),
        " ",
        button(say("keep_grade"), keep, { class: "small" }),
        before,
      ),
    );
  }
  return shown.length > 0 && h("ul", { class: "warnings" }, shown);
}

/** @param {Row} row @param {OpenEssay} essay @param {OpenAssignment} assignment @param {Overview} overview */
function more(row, essay, assignment, overview) {
  const { about } = assignment;
  const path = `essays/${row.id}`;
  const name = `essay-name-${row.id}`;
  const [pupil] = row.pupils;
  return folded(
    "more",
    say("more"),
    inRow(
      preference("hide_names"),
      areSuggestionsOn(overview) && preference("suggest_first"),
      preference("unnamed_doubts"),
      preference("shortcuts"),
    ),
    row.pupils.length === 1 && spellingSwitch(pupil, row.without_spelling),
    !overview.preferences.hide_names &&
      savedField(
        name,
        say(row.pupils.length > 1 ? "group_name" : "pupil_name"),
        row.name,
        (text) => change(name, "PATCH", path, { name: text }),
        {
          required: true,
          hint: handedIn(essay.drafts.find(({ id }) => id === essay.draft)),
        },
      ),
    inRow(
      link(sheetLink(about, row, essay.draft), say("preview_sheet")),
      link(linkTo(about.id, "history", row.id), say("page_views.history")),
      row.pupils.length === 1 && !about.is_copy && link(linkTo("class", about.class_id, pupil), say("pupils_term")),
    ),
    inRow(
      !about.is_copy && draftTools(row, essay, assignment),
      button(say("remove_essay"), () => change("page", "PATCH", path, { removed: true }, () => go(linkTo(about.id))), {
        class: "danger small",
      }),
    ),
  );
}

/** An essay beside a classmate's or an example. @param {OpenAssignment} assignment */
export function compare({ about, rows, examples, essays }) {
  const side = (/** @type {string} */ id) => {
    const [row, example, essay] = [rows.find((other) => other.id === id), examples.find((other) => other.id === id), essays[id]];
    if (!row && !example) return notice(say("essay_gone"));
    return h(
      "article",
      { class: "card paper", key: id, "aria-labelledby": `side-${id}` },
      h("h2", { id: `side-${id}` }, row ? link(linkTo(about.id, "essay", id), row.name) : example?.name),
      row
        ? gradeKeys(row, about, say("own_for", row))
        : h("p", { class: "row" }, badge(example?.grade ?? "", "own"), h("span", { class: "note" }, say("example"))),
      essay ? prose(essay, about.language) : loading(),
    );
  };
  const first = rows.find(({ id }) => id === state.route.ids[0]);
  return stack(
    first
      ? backLink(linkTo(about.id, "essay", first.id), first.name)
      : backLink(linkTo(about.id, "settings"), say("page_views.settings")),
    h("div", { class: "columns even" }, [...new Set(state.route.ids.slice(0, 2))].map(side)),
  );
}
