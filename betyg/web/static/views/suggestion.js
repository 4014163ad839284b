// What betyg suggests for an essay, and why.

import { h } from "../dom.js";
import { linkTo } from "../routes.js";
import { change } from "../sync.js";
import { number, percent, say } from "../words.js";
import { badge, button, folded, inRow, link, note, range, working } from "./parts.js";

const FEATURES_SHOWN = 3;
/** No suggestion is certain, however it is rounded. */
const MOST_CONFIDENCE = 0.99;

/** @param {Overview} overview */
export const areSuggestionsOn = ({ preferences, setup }) => preferences.suggestions && !setup.suggestions_forbidden;

/** How the analysis is going, or how the suggestions are doing. @param {OpenAssignment} assignment */
export function status({ analysis, refining, status: sentences }) {
  if (analysis?.failed) return h("p", { class: "notice error", role: "alert" }, say("analysis_failed"));
  return analysis
    ? working(say("analysing", analysis), analysis)
    : [h("p", {}, sentences.join(" ")), refining && working(say("refining", refining), refining)];
}

/** @param {Row} row @param {OpenEssay | undefined} essay @param {OpenAssignment} assignment */
export function suggestionCard(row, essay, assignment) {
  const { suggested, withheld } = row;
  const { reasons = [], explanation } = essay ?? {};
  const hasNoGrounds = !suggested && !withheld && (assignment.state === "suggesting" || !row.words);
  const flag = row.flags.find((other) => other.flag === "second_look");
  return h(
    "div",
    { class: "card", id: "suggestion" },
    h("h2", {}, say("heading_suggestion")),
    h(
      "div",
      { role: "status", class: "stack tight" },
      suggested && [
        h(
          "div",
          { class: "verdict" },
          badge(suggested.grade, "large"),
          h(
            "div",
            {},
            say("probably", { range: range(suggested) }),
            note(say("chance", { chance: percent(Math.min(suggested.confidence, MOST_CONFIDENCE)), grade: suggested.grade })),
          ),
        ),
        assignment.unreliable && h("p", { class: "warning" }, say("unreliable")),
        suggested.why_wide && note(suggested.why_wide),
        row.grade && note(say("from_other_grades")),
      ],
      withheld && note(say("withheld_here")),
      hasNoGrounds && note(say("no_suggestion")),
      flag &&
        !row.looked_again &&
        h(
          "div",
          { class: "notice stack tight" },
          h("p", {}, h("strong", {}, flag.title), ". ", flag.evidence),
          secondLookActions(row, assignment),
        ),
    ),
    !suggested && !withheld && !hasNoGrounds && h("div", { class: "note" }, status(assignment)),
    reasons.length > 0 &&
      folded(
        "reasons",
        say("reasons"),
        h(
          "ul",
          { class: "reasons" },
          reasons.map((reason) => h("li", {}, reason)),
        ),
        note(say("reasons_note")),
      ),
    explanation && modelReasons(explanation),
  );
}

/** The most similar essay that she graded differently. @param {Row} row @param {OpenAssignment} assignment */
export const similarTo = (row, { rows }) => rows.find(({ id }) => id === row.similar[0]);

/** @param {Row} row @param {OpenAssignment} assignment */
export function secondLookActions(row, assignment) {
  const other = similarTo(row, assignment);
  const markDone = () => change("page", "PATCH", `drafts/${row.draft}/assessment`, { looked_again: true });
  return inRow(
    other && link(linkTo(assignment.about.id, "compare", row.id, other.id), say("compare"), { class: "button small" }),
    button(say("looked_again"), markDone, { class: "small" }),
  );
}

/** @param {number} amount */
const signed = (amount) => number(amount, { signDisplay: "exceptZero", minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** What raised and lowered the model's own value, as `betyg explain` tells it. @param {Explanation} explanation */
function modelReasons({ grade, summary, families }) {
  const largest = Math.max(...families.map(({ contribution }) => Math.abs(contribution))) || 1;
  const feature = (/** @type {Contribution} */ { label, figure, contribution }) =>
    h("li", {}, h("span", {}, label, figure && `: ${figure}`), h("span", {}, signed(contribution)));
  const family = (/** @type {Explanation["families"][0]} */ { description, contribution, features }) =>
    h(
      "li",
      {},
      h("p", {}, h("strong", {}, description), h("strong", {}, signed(contribution))),
      h("span", { class: `effect ${contribution < 0 ? "lowers" : "raises"}`, vars: { share: Math.abs(contribution) / largest } }),
      h("ul", { class: "note" }, features.slice(0, FEATURES_SHOWN).map(feature)),
    );
  return folded(
    "model-reasons",
    say("model_reasons"),
    note(say("model_grade", { grade }), " ", summary.join(" ")),
    h("ul", { class: "families" }, families.map(family)),
  );
}
