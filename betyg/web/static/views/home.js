// Her classes with their assignments.

import { h } from "../dom.js";
import { hasReleasedGrades } from "../released.js";
import { go, linkTo } from "../routes.js";
import { state } from "../state.js";
import { change } from "../sync.js";
import { takeCogradingFile } from "../uploads.js";
import { byName, date, dotted, say } from "../words.js";
import { bin } from "./bin.js";
import { className } from "./class.js";
import { newAssignment } from "./new-assignment.js";
import { button, card, fileButton, folded, inRow, link, messages, meter, note, notice, stack, title } from "./parts.js";

/** Of each class's assignments. As many again are shown while they have essays to grade. */
const LATEST_SHOWN = 3;

/** @param {Overview} overview */
export function home({ classes, assignments, setup }) {
  const kept = classes.filter(({ removed }) => !removed).toSorted(byName());
  const shown = kept.filter(({ id, name }) => name || assignments.some(({ class_id, removed }) => class_id === id && !removed));
  const removed = [
    ...classes.filter((listed) => listed.removed).map((listed) => ({ path: `classes/${listed.id}`, name: className(listed) })),
    ...assignments
      .filter((listed) => listed.removed)
      .map(({ id, name, class_name }) => ({ path: `assignments/${id}`, name: dotted(name, class_name) })),
  ];
  const due = (/** @type {ListedClass} */ listed) =>
    notice(
      say("erase_due", { name: className(listed), date: date(`${listed.erase_after} 12:00:00`) }),
      " ",
      link(linkTo("class", listed.id), say("to_erase_class")),
    );
  return h(
    "div",
    { class: "stack", key: "home" },
    title(say(shown.length ? "page_views.home" : "welcome")),
    kept.filter(({ erase_due }) => erase_due).map(due),
    h(
      "div",
      { class: "columns" },
      stack(
        shown.length ? shown.map((listed) => classSection(listed, assignments)) : steps(),
        !kept.some(({ is_sample }) => is_sample) && sampleOffer(shown.length > 0),
        bin(removed, "removed", "erase_assignments_question"),
      ),
      stack(newAssignment(setup, kept), fromColleague()),
    ),
  );
}

function steps() {
  const step = (/** @type {string} */ name) =>
    h("li", {}, h("strong", {}, say(`step_${name}`)), h("span", {}, say(`step_${name}_note`)));
  return card(
    "steps",
    say("steps"),
    h("ol", { class: "steps" }, ["add", "grade", "return"].map(step)),
    link(say("guide_address"), say("read_guide"), { target: "_blank", rel: "noopener" }),
    hasReleasedGrades() && note(say("released_grades")),
  );
}

/** @param {boolean} hasOwnWork */
function sampleOffer(hasOwnWork) {
  const open = () => change("sample", "POST", "sample", undefined, ({ id = "" }) => go(linkTo(id)));
  if (hasOwnWork) return [button(say("open_sample"), open, { class: "plain" }), messages("sample")];
  return card(
    "sample",
    say("sample"),
    note(say("sample_note")),
    inRow(button(say("open_sample"), open, { off: state.busy.sample })),
    messages("sample"),
  );
}

/** @param {ListedClass} listed @param {ListedAssignment[]} assignments */
function classSection(listed, assignments) {
  const own = assignments.filter(({ class_id, removed }) => class_id === listed.id && !removed);
  const latest = own.filter(
    ({ essays, graded }, position) => position < LATEST_SHOWN || (position < 2 * LATEST_SHOWN && graded < essays),
  );
  const earlier = own.filter((assignment) => !latest.includes(assignment));
  const linked = (/** @type {ListedAssignment[]} */ shown) => h("ul", { class: "assignments" }, shown.map(assignmentLink));
  return h(
    "section",
    { class: "stack tight", key: listed.id },
    h(
      "div",
      { class: "row baseline" },
      h("h2", {}, className(listed)),
      link(linkTo("class", listed.id), say("pupils_and_term", { count: listed.pupils }), { class: "note" }),
      listed.is_sample && h("span", { class: "note" }, say("model_written")),
    ),
    own.length > 0 && linked(latest),
    earlier.length > 0 && folded(`earlier-${listed.id}`, say("earlier_assignments", { count: earlier.length }), linked(earlier)),
  );
}

/** @param {ListedAssignment} listed */
function assignmentLink({ id, name, created, essays, graded, is_copy }) {
  return h(
    "li",
    { key: id },
    h(
      "a",
      { href: linkTo(id), class: "card" },
      h(
        "span",
        {},
        h("strong", {}, name),
        h("span", { class: "note" }, dotted(is_copy && say("page_views.cograding"), date(created))),
      ),
      h(
        "span",
        { class: "tally" },
        essays ? say("graded_of", { graded, total: essays }) : say("no_essays_yet"),
        meter(graded, essays),
      ),
    ),
  );
}

function fromColleague() {
  return card(
    "colleague",
    say("page_views.cograding"),
    note(say("from_colleague_note")),
    inRow(
      fileButton("colleague-file", say("open_cograding"), ([file]) => takeCogradingFile(file, "colleague"), { accept: ".json" }),
    ),
    messages("colleague"),
  );
}
