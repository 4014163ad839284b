// What in an essay isn't the pupil's own: quotations, borrowed passages, and stretches that don't belong.

import { h } from "../dom.js";
import { linkTo } from "../routes.js";
import { textOf } from "../segments.js";
import { change } from "../sync.js";
import { dotted, percent, say } from "../words.js";
import { quoted } from "./marks.js";
import { buttonFor, folded, link, messages } from "./parts.js";

/** A button for each stray passage, and for each that she has said belongs. @param {OpenEssay} essay */
export function strayChoices({ draft, text, passages, belongs }) {
  const strays = passages.filter(({ kind }) => kind === "stray");
  const line = (/** @type {Span} */ { start, end }, /** @type {boolean} */ isOwn) => {
    const beginning = quoted(text, { start, end });
    const turn = () => change("stray", "POST", `drafts/${draft}/belonging`, { start, end, belongs: !isOwn });
    const told = isOwn ? say("belongs_note", { beginning }) : strays.length > 1 && beginning;
    return h(
      "p",
      { key: start, class: "row" },
      told && h("span", { class: "note" }, told),
      buttonFor(say(isOwn ? "not_belongs" : "belongs"), beginning, turn),
    );
  };
  const shown = [...strays.map((span) => line(span, false)), ...belongs.map((span) => line(span, true))];
  return shown.length > 0 && h("div", { id: "stray", class: "stack tight", tabindex: -1 }, shown, messages("stray"));
}

/** @param {OpenEssay} essay @param {About} about */
export function sources({ text, sourcing, borrowed }, about) {
  const { quoted_share = 0, unlisted = [], uncited = [] } = sourcing ?? {};
  const lacking = unlisted.length + uncited.length;
  if (!quoted_share && !lacking && !borrowed.length) return null;
  const listed = (/** @type {string} */ heading, /** @type {Span[]} */ spans) =>
    spans.length > 0 && [
      h("h2", { class: "minor" }, say(heading)),
      h(
        "ul",
        { class: "examples" },
        spans.map((span) => h("li", {}, textOf(text, span))),
      ),
    ];
  const beside = (/** @type {OpenEssay["borrowed"][0]} */ passage) => {
    const origin = passage.essay ? link(linkTo(about.id, "essay", passage.essay), passage.name) : passage.name;
    const side = (/** @type {unknown} */ label, /** @type {string} */ words) =>
      h("div", {}, h("p", { class: "note" }, label), h("blockquote", { lang: about.language }, words));
    return h("div", { class: "pair beside" }, side(say("in_essay"), textOf(text, passage)), side(origin, passage.text));
  };
  const facts = dotted(
    quoted_share > 0 && say("quoted_share", { share: percent(quoted_share) }),
    lacking > 0 && say("citations_lacking", { count: lacking }),
    borrowed.length > 0 && say("borrowed_count", { count: borrowed.length }),
  );
  return folded(
    "sources",
    say("sources_summary", { facts }),

    listed("unlisted", unlisted),
    listed("uncited", uncited),
    borrowed.length > 0 && [
      h("h2", { class: "minor" }, say("borrowed")),
      h("p", { class: "note" }, say("sources_note")),
      borrowed.map(beside),
    ],
  );
}
