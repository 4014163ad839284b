// The class as a whole: its grades and levels, the essays worth a second look, and what to teach next.

import { NO_BASIS, haveShortNames, levelsOf } from "../assessing.js";
import { classes, h } from "../dom.js";
import { openFlags, splitGrade } from "../order.js";
import { linkTo } from "../routes.js";
import { change } from "../sync.js";
import { dotted, say } from "../words.js";
import { badge, buttonFor, card, folded, lines, link, messages, note, scrolling, twoColumns, working } from "./parts.js";
import { areSuggestionsOn, secondLookActions, similarTo, status } from "./suggestion.js";

const MOST_BARS = 21;
const ERRORS_SHOWN = 6;

/** @param {OpenAssignment} assignment @param {Overview} overview */
export function summary(assignment, overview) {
  const { about } = assignment;
  return twoColumns(
    [
      distribution(assignment),
      about.rubrics.map((rubric) => byCriterion(rubric, assignment)),
      areSuggestionsOn(overview) && secondLooks(assignment),
    ],
    [commonErrors(assignment), about.accepted_words.length > 0 && acceptedWords(about)],
  );
}

/** @param {OpenAssignment} assignment */
function distribution({ about, rows }) {
  const count = (/** @type {string} */ level) => rows.filter((row) => splitGrade(row.final_grade, about)[0] === level).length;
  const levels = about.scale.filter((level) => about.scale.length <= MOST_BARS || count(level)).toReversed();
  const others = [
    [NO_BASIS, say("no_basis")],
    ["", say("ungraded")],
  ].filter(([grade]) => count(grade));
  const bars = [...levels.map((level) => [level, level]), ...others];
  const most = Math.max(1, ...bars.map(([level]) => count(level)));
  const bar = (/** @type {string[]} */ [level, label]) =>
    h(
      "tr",
      { class: about.scale.includes(level) ? null : "other" },
      h("th", { scope: "row" }, label),
      h("td", {}, h("span", { class: "bar", vars: { share: count(level) / most } }), count(level)),
    );
  return card(
    "distribution",
    say("distribution"),
    h("table", { class: "bars" }, h("tbody", {}, bars.map(bar))),
    rows.some((row) => splitGrade(row.final_grade, about)[1]) && note(say("distribution_note")),
    rows.some((row) => row.settled?.grade) && note(say("distribution_settled")),
  );
}

/** @param {Rubric} rubric @param {OpenAssignment} assignment */
function byCriterion(rubric, { about, criteria }) {
  const counted = criteria?.filter((entry) => entry.rubric === rubric.id) ?? [];
  const most = Math.max(0, ...counted.flatMap(({ counts }) => Object.values(counts)));
  if (!most) return null;
  const levels = levelsOf(rubric, about);
  const line = (/** @type {Criterion} */ { id, name }) => {
    const counts = Object.entries(counted.find(({ criterion }) => criterion === id)?.counts ?? {});
    const cell = (/** @type {Named} */ level) => {
      const count = counts
        .filter(([given]) => given === level.id || (!rubric.levels.length && splitGrade(given, about)[0] === level.id))
        .reduce((sum, [, pupils]) => sum + pupils, 0);
      return h("td", { vars: { share: Math.min(1, count / most) } }, count);
    };
    return h("tr", {}, h("th", { scope: "row" }, name), levels.map(cell));
  };
  const heading = about.rubrics.length > 1 ? dotted(say("by_criterion"), rubric.name) : say("by_criterion");
  const headings = [say("criterion"), ...levels.map(({ name }) => name)].map((name) =>
    h("th", { scope: "col" }, h("span", {}, name)),
  );
  return card(
    `by-criterion-${rubric.id}`,
    heading,
    scrolling(
      heading,
      h(
        "table",
        { class: classes("counts", !haveShortNames(levels) && "long-names") },
        h("thead", {}, h("tr", {}, headings)),
        h("tbody", {}, rubric.criteria.map(line)),
      ),
    ),
    note(say("by_criterion_note")),
  );
}

/** The status says whether the grades have been checked at all. @param {OpenAssignment} assignment */
function secondLooks(assignment) {
  const { about, rows } = assignment;
  const essay = (/** @type {Row} */ row) =>
    h("span", {}, link(linkTo(about.id, "essay", row.id), row.name), " ", row.grade && badge(row.grade, "own"));
  const entries = rows.flatMap((row) => {
    const flag = openFlags(row).find((other) => other.flag === "second_look");
    const other = similarTo(row, assignment);
    const pair = h("p", { class: "row" }, essay(row), other && [h("span", { class: "note" }, say("resembles")), essay(other)]);
    return flag ? [h("li", { key: row.id }, pair, note(flag.evidence), secondLookActions(row, assignment))] : [];
  });
  const done = rows.filter((row) => row.looked_again).length;
  return card(
    "second-look",
    say("second_look"),
    entries.length > 0 && h("ul", { class: "entries" }, entries),
    done > 0 && note(say("second_looks_done", { count: done })),
    h("div", { class: "note" }, status(assignment)),
  );
}

/** @param {OpenAssignment} assignment */
function commonErrors({ about, common_errors: errors, analysis }) {
  const example = (/** @type {CommonError["examples"][0]} */ [before, marked, after, correction, isDoubt]) =>
    h(
      "li",
      { lang: about.language },
      before,
      h("span", { class: isDoubt ? "mark doubt" : "mark certain" }, marked),
      after,
      correction && [" → ", h("strong", {}, correction)],
    );
  const entry = (/** @type {CommonError} */ { topic, pupils, count, doubts, message, examples }) =>
    h(
      "li",
      {},
      h(
        "p",
        { class: "row" },
        h("strong", { class: "grow" }, topic || say("legend_own")),
        h(
          "span",
          { class: "note" },
          dotted(
            say("pupil_count", { count: pupils }),
            say("mark_count", { count }),
            doubts && say("doubt_count", { count: doubts }),
          ),
        ),
      ),
      note(message),
      h("ul", { class: "examples" }, examples.slice(0, 2).map(example)),
    );
  const listed = (/** @type {CommonError[]} */ shown) => h("ol", { class: "entries" }, shown.map(entry));
  const rest = errors?.slice(ERRORS_SHOWN) ?? [];
  return card(
    "common-errors",
    say("common_errors"),
    note(say("common_errors_note")),
    !errors &&
      (analysis?.failed
        ? h("p", { class: "notice error", role: "alert" }, say("checking_failed"))
        : working(say("checking"), analysis ?? {})),
    errors && (errors.length ? listed(errors.slice(0, ERRORS_SHOWN)) : h("p", {}, say("no_errors"))),
    rest.length > 0 && folded("more-errors", say("more_errors", { count: rest.length }), listed(rest)),
  );
}

/** @param {About} about */
function acceptedWords({ id, accepted_words }) {
  const withdraw = (/** @type {string} */ word) => change("words", "POST", `assignments/${id}/words`, { word, accepted: false });
  const line = (/** @type {string} */ word) => ({
    key: word,
    text: word,
    actions: buttonFor(say("mark_again"), word, () => withdraw(word)),
  });
  return card("words", say("accepted_words"), lines(accepted_words.map(line)), messages("words"));
}
