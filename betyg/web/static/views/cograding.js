// Co-grading: seeing what will leave, sending it, answering as the colleague, and settling where the two differ.

import { h } from "../dom.js";
import { prefer } from "../outbox.js";
import { linkTo } from "../routes.js";
import { refusal, withQuery } from "../server.js";
import { preferences } from "../state.js";
import { change, fetched } from "../sync.js";
import { takeCogradingFile } from "../uploads.js";
import { number, say } from "../words.js";
import { field } from "./fields.js";
import {
  backLink,
  badge,
  button,
  card,
  chip,
  downloadButton,
  fileButton,
  folded,
  inRow,
  link,
  loading,
  messages,
  note,
  notice,
  scrolling,
  stack,
  twoColumns,
} from "./parts.js";

const FEWEST_FOR_KAPPA = 5;

/** @param {OpenAssignment} assignment */
export function cograding(assignment) {
  const { about, agreements } = assignment;
  const send = card(
    "send",
    say("send_essays"),
    note(say("send_essays_note")),
    inRow(link(linkTo(about.id, "leaving"), say("see_leaving"), { class: "button" })),
  );
  const receive = card(
    "receive",
    say(about.is_copy ? "receive_comparison" : "receive_grades"),
    note(say(about.is_copy ? "receive_comparison_note" : "receive_grades_note")),
    inRow(
      fileButton(
        "answer-file",
        say(about.is_copy ? "open_comparison" : "open_answer"),
        ([file]) => takeCogradingFile(file, "receive"),
        { accept: ".json" },
      ),
    ),
    messages("receive"),
  );
  return stack(
    stack(agreements.map((entry, position) => agreement(entry, position, assignment))),
    twoColumns([about.is_copy ? answer(assignment) : send], [receive]),
  );
}

/** The file is made only from here, where she sees all that it holds. @param {OpenAssignment} assignment */
export function leaving({ about }) {
  const path = `assignments/${about.id}/cograding`;
  /** @type {{ name: string, task: string, sources: string[], left_out: number, essays: { number: number, text: string, masked: number }[] } | undefined} */
  const content = fetched(`${path}-preview`);
  const essay = (/** @type {NonNullable<typeof content>["essays"][0]} */ { number: numbered, text, masked }) =>
    h(
      "li",
      { key: numbered },
      h(
        "h3",
        { class: "row" },
        say("numbered_essay", { number: numbered }),
        masked > 0 && chip(say("masked_count", { count: masked }), "mild"),
      ),
      h(
        "div",
        { class: "prose", lang: about.language },
        text.split(/\n+/).map((paragraph) => h("p", { class: "spaced" }, paragraph)),
      ),
    );
  const source = (/** @type {string} */ text, /** @type {number} */ position) =>
    folded(`source-${position}`, say("source_number", { number: position + 1 }), h("div", { class: "prose" }, text));
  return stack(
    backLink(linkTo(about.id, "cograding"), say("page_views.cograding")),
    card(
      "leaving",
      say("page_views.leaving"),
      note(say("leaving_note")),
      content
        ? [
            content.left_out > 0 && notice(say("left_out", { count: content.left_out })),
            h("h3", {}, content.name),
            content.task && h("p", { class: "comment" }, content.task),
            content.sources.map(source),
            h("ol", { class: "entries" }, content.essays.map(essay)),
          ]
        : loading(),
      h(
        "div",
        { class: "confirm" },
        messages("leaving"),
        inRow(content && downloadButton(say("download_essays"), path, "leaving", "primary")),
      ),
    ),
  );
}

/** @param {string} id */
const ownNameField = (id) =>
  field(id, say("your_name"), { value: preferences().own_name, oninput: (own_name) => prefer({ own_name }) });

/** @param {string} path */
function signed(path) {
  const colleague = preferences().own_name.trim();
  if (!colleague) throw refusal("no_own_name");
  return withQuery(path, { colleague });
}

/** @param {OpenAssignment} assignment */
function answer({ about, rows }) {
  const left = rows.filter((row) => !row.grade).length;
  return card(
    "answer",
    say("answer"),
    note(say("answer_note")),
    left > 0 && notice(say("answer_ungraded", { count: left })),
    ownNameField("own-name"),
    inRow(downloadButton(say("download_answer"), () => signed(`assignments/${about.id}/cograding-answer`), "answer", "primary")),
    messages("answer"),
  );
}

/** @param {Agreement} agreement @param {number} position @param {OpenAssignment} assignment */
function agreement({ colleague, count, same, within_one, higher, lower, qwk, waiting, pairs }, position, { about, rows }) {
  const place = `agreement-${position}`;
  const figure = (/** @type {string} */ label, /** @type {string} */ value) =>
    h("div", {}, h("dt", {}, say(label)), h("dd", {}, value));
  const hasKappa = qwk !== null && count >= FEWEST_FOR_KAPPA;
  const outOf = (/** @type {number} */ part) => say("position", { position: part, total: count });
  const difference = (/** @type {number | null} */ steps) =>
    steps === null
      ? note(say("not_compared"))
      : steps !== 0 &&
        chip(say(steps > 0 ? "steps_higher" : "steps_lower", { count: Math.abs(steps) }), Math.abs(steps) > 1 ? "" : "mild");
  const knownAs = (/** @type {string} */ essay) => {
    const row = rows.find(({ id }) => id === essay);
    return row && !about.is_copy && !preferences().hide_names && h("span", { class: "note block" }, say("numbered_essay", row));
  };
  const line = (/** @type {Pair} */ { essay, draft, own, theirs, settled, comment, steps }) =>
    h(
      "tr",
      { key: draft },
      h(
        "th",
        { scope: "row" },
        link(linkTo(about.id, "essay", essay, draft), rows.find(({ id }) => id === essay)?.name),
        knownAs(essay),
      ),
      h("td", {}, own && badge(own, "own")),
      h("td", {}, theirs && badge(theirs, "other")),
      h("td", {}, settled && badge(settled, "own")),
      h("td", {}, difference(steps), comment && h("p", { class: "note comment" }, comment)),
    );
  const headings = [say("heading_name"), say("you"), colleague, say("settled"), say("difference")];
  const table = (/** @type {Pair[]} */ shown) =>
    scrolling(
      say("you_and", { colleague }),
      h(
        "table",
        { class: "pairs" },
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            headings.map((name) => h("th", { scope: "col" }, name)),
          ),
        ),
        h("tbody", {}, shown.map(line)),
      ),
    );
  const [differing, agreeing] = [pairs.filter(({ steps }) => steps !== 0), pairs.filter(({ steps }) => steps === 0)];
  const path = `assignments/${about.id}`;
  return card(
    place,
    say("you_and", { colleague }),
    count > 0 && [
      h(
        "dl",
        { class: "figures" },
        figure("same_grade", outOf(same)),
        figure("within_one", outOf(within_one)),
        hasKappa && figure("kappa", number(qwk, { minimumFractionDigits: 2, maximumFractionDigits: 2 })),
      ),
      note(say("severity", { colleague, higher, lower }), " ", hasKappa && say("kappa_note")),
    ],
    waiting > 0 && notice(say("colleague_waiting", { count: waiting })),
    differing.length > 0 && [note(say("settle_note")), table(differing)],
    agreeing.length > 0 && folded(`agreeing-${position}`, say("agreeing", { count: agreeing.length }), table(agreeing)),
    h(
      "div",
      { class: "row beside" },
      !about.is_copy && [
        ownNameField(`own-name-${position}`),
        downloadButton(say("download_comparison"), () => signed(`${path}/cograding-comparison`), place),
      ],
      button(
        say("remove_colleague", { colleague }),
        () => change(place, "DELETE", withQuery(`${path}/colleagues`, { name: colleague })),
        { class: "danger" },
      ),
    ),
    messages(place),
  );
}
