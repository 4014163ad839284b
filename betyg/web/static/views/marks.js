// The marks in an essay, hers and the checker's. They may overlap, so a click shows all that lie there.

import { classes, h, targetOf } from "../dom.js";
import { charsOf, overlap, textOf } from "../segments.js";
import { preferences, state, update } from "../state.js";
import { change } from "../sync.js";
import { dotted, language, say, shortened } from "../words.js";
import { preference } from "./fields.js";
import { editMark, removeMark, startMark } from "./mark-form.js";
import { button, buttonFor, chip, folded, inRow, keepFocus, lines, messages } from "./parts.js";
import { prose, setAside } from "./prose.js";

const CORRECTIONS_SHOWN = 3;
const QUOTED_CHARS = 60;

/** An insertion has no text of its own, and is shown on the sign beside it. @template {Span} T @param {T} span @param {number} length */
const visible = (span, length) =>
  span.end > span.start ? span : { ...span, start: Math.min(span.start, length - 1), end: Math.min(span.start + 1, length) };

/** @param {OpenEssay} essay */
const findingsOf = ({ findings }) => (preferences().show_marks && findings) || [];

/** @param {Mark} mark */
export const markLabel = ({ kind, topic }) => (kind === "language" && topic) || say(`kind_${kind}`);

/** @param {Row} row @param {OpenEssay} essay @param {OpenAssignment} assignment */
export function markedText(row, essay, { about }) {
  const { length } = charsOf(essay.text);
  const layers = [
    ...findingsOf(essay).map((finding) => ({
      ...visible(finding, length),
      look: finding.certainty,
      label: finding.topic + (finding.certainty === "doubt" ? "?" : ""),
    })),
    ...essay.marks.map((mark) => ({
      ...mark,
      look: mark.kind === "praise" ? "own praise" : "own",
      label: markLabel(mark),
      margin: marginNote(mark, row, about),
    })),
  ].map((layer) => ({ ...layer, isMark: true }));
  const starts = [...new Set(layers.map(({ start }) => start))].sort((first, second) => first - second);
  const positions = new Map(starts.map((start, position) => [start, position]));
  const here = state.advice;
  const findings = findingsOf(essay).filter((finding) => here && overlap(visible(finding, length), here));
  const marks = essay.marks.filter((mark) => here && overlap(mark, here));
  const isOpen = findings.length + marks.length > 0;
  // Or it would open again by itself when a removed mark is restored.
  if (!isOpen) state.advice = null;
  return h(
    "div",
    { class: "sheet", key: `text-${essay.draft}`, tabindex: -1 },
    prose(essay, about.language, layers, (segment) => markProps(segment, positions.get(segment.start) ?? -1, starts)),
    here &&
      isOpen &&
      advice(here, [
        marks.map((mark) => ownAdvice(mark, row, essay)),
        findings.map((finding) => checkersAdvice(finding, essay, about)),
      ]),
    state.selection &&
      !isOpen &&
      h("div", { class: "floating", vars: { top: `${state.selection.top}px` } }, markButton(row, "mark_selection", "primary")),
  );
}

/** @param {Mark} mark @param {Row} row @param {About} about */
function marginNote(mark, row, about) {
  const criterion = about.rubrics.flatMap((rubric) => rubric.criteria).find(({ id }) => id === mark.criterion);
  const content = [
    h("strong", {}, dotted(markLabel(mark), criterion?.name)),
    mark.correction !== null && h("span", {}, " → ", mark.correction || say("strike_out")),
    mark.comment && h("span", { class: "block" }, " ", mark.comment),
  ];
  return button(content, () => editMark(row.id, mark), {
    key: mark.id,
    class: classes("margin", mark.kind === "praise" && "praise"),
    title: say("edit"),
    lang: language(),
  });
}

/** Tab stops at the first mark only. The arrow keys go on from there. @param {import("./prose.js").Segment} segment @param {number} position Among the places where marks start, or -1. @param {number[]} starts */
function markProps({ start, end, text }, position, starts) {
  const id = `mark-${start}`;
  const isOpen = state.advice?.opener === id;
  const toggle = () => update(isOpen ? { advice: null } : { advice: { start, end, opener: id }, focus: "advice" });
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step) update({ focus: `mark-${starts[position + step] ?? start}` });
    else if (["Enter", " "].includes(event.key)) toggle();
    else return;
    event.preventDefault();
  };
  const isWholeMark = position >= 0 && end - start < 3;
  const asButton = position >= 0 && { role: "button", tabindex: position ? -1 : 0, "aria-expanded": isOpen, onkeydown };
  return {
    id,
    class: classes("mark", isWholeMark && (/\p{L}/u.test(text) ? "short" : "tiny"), isOpen && "open"),
    onclick: () => getSelection()?.isCollapsed && toggle(),
    ...asButton,
  };
}

/** A click anywhere else closes it. @param {Event} event */
export function closeAdvice(event) {
  if (state.advice && !targetOf(event).closest(".advice, .sheet .mark")) update({ advice: null });
}

/** @param {{ opener: string }} here @param {unknown} entries */
function advice({ opener }, entries) {
  const close = () => update({ advice: null, focus: opener });
  const placeUnderMark = (/** @type {HTMLElement} */ element) => {
    const marked = /** @type {HTMLElement} */ (document.getElementById(opener));
    element.style.setProperty("--top", `${marked.offsetTop + marked.offsetHeight}px`);
    element.style.setProperty("--left", `${marked.offsetLeft}px`);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    close();
  };
  return h(
    "div",
    {
      class: "advice",
      id: "advice",
      key: `advice-${opener}`,
      tabindex: -1,
      role: "group",
      "aria-label": say("marks_here"),
      mounted: placeUnderMark,
      onkeydown,
    },
    h("ul", {}, entries),
    button("×", close, { class: "quiet", "aria-label": say("close") }),
    messages("advice"),
  );
}

/** @param {string} text @param {string[]} corrections */
function correctionLine(text, corrections) {
  return (
    corrections.length > 0 &&
    h(
      "p",
      {},
      shortened(text, QUOTED_CHARS),
      " → ",
      h("strong", {}, corrections.map((correction) => correction || say("strike_out")).join(" / ")),
    )
  );
}

/** @param {Mark} mark @param {Row} row @param {OpenEssay} essay */
function ownAdvice(mark, row, essay) {
  return h(
    "li",
    { key: mark.id },
    h("strong", {}, markLabel(mark), " ", chip(say("legend_own"), "mild")),
    correctionLine(textOf(essay.text, mark), mark.correction === null ? [] : [mark.correction]),
    mark.comment && h("p", { class: "comment" }, mark.comment),
    inRow(
      button(say("edit"), () => editMark(row.id, mark), { class: "small" }),
      button(say("remove_mark"), () => removeMark(essay, mark.id, "advice"), { class: "small" }),
    ),
  );
}

/** @param {OpenEssay} essay @param {Span} span @param {boolean} dismissed @param {string} place */
const dismiss = ({ draft }, { start, end }, dismissed, place) =>
  change(place, "POST", `drafts/${draft}/dismissals`, { start, end, dismissed });

/** @param {Finding} finding @param {OpenEssay} essay @param {About} about */
function checkersAdvice(finding, essay, about) {
  const word = textOf(essay.text, finding);
  return h(
    "li",
    { key: `${finding.start}-${finding.end}` },
    h("strong", {}, finding.topic, " ", finding.certainty === "doubt" && chip(say("may_be_right"), "mild")),
    correctionLine(word, finding.suggestions.slice(0, CORRECTIONS_SHOWN)),
    finding.message && h("p", { class: "note" }, finding.message),
    inRow(
      button(say("remove_mark"), () => dismiss(essay, finding, true, "advice"), { class: "small" }),
      finding.acceptable &&
        button(say("accept_word"), () => change("advice", "POST", `assignments/${about.id}/words`, { word, accepted: true }), {
          class: "small",
        }),
    ),
  );
}

/** Pressing it must not clear the selection that it is about. @param {Row} row @param {string} label @param {string} look */
function markButton(row, label, look) {
  return button(say(label), () => startMark(row.id), {
    class: `small ${look}`,
    onmousedown: keepFocus,
  });
}

/** @param {string} text @param {Span} span */
export const quoted = (text, span) => say("quoted", { text: shortened(textOf(text, span), QUOTED_CHARS) });

/** @param {Row} row @param {OpenEssay} essay */
export function markingTools(row, essay) {
  const { findings, marks, dismissed, text } = essay;
  const key = (/** @type {string} */ look, /** @type {number} */ count) =>
    h("span", {}, h("span", { class: `mark ${look}` }, say(`legend_${look}`)), `: ${count}`);
  const found = ["certain", "doubt"].map((look) =>
    key(look, findingsOf(essay).filter(({ certainty }) => certainty === look).length),
  );
  const aside = [...new Set(setAside(essay).map(({ kind }) => say(`passage_${kind}`).toLowerCase()))];
  const dismissedLine = (/** @type {Span} */ span) => ({
    key: `${span.start}-${span.end}`,
    text: quoted(text, span),
    actions: buttonFor(say("restore"), quoted(text, span), () => dismiss(essay, span, false, "marks")),
  });
  return h(
    "div",
    { class: "tools", key: "tools", id: "marks", tabindex: -1 },
    h(
      "p",
      { class: "row note", id: "legend" },
      preferences().show_marks && (findings ? found : say("checking_one")),
      key("own", marks.length),
      preferences().show_marks && findings && essay.refining && h("span", {}, say("checking_more")),
    ),
    aside.length > 0 && h("p", { class: "note" }, say("set_aside", { kinds: aside.join(", ") })),
    inRow(preference("show_marks"), markButton(row, "own_mark", "")),

    dismissed.length > 0 &&
      folded("dismissed", say("dismissed_marks", { count: dismissed.length }), lines(dismissed.map(dismissedLine))),
    messages("marks"),
  );
}
