// An essay's text as it was written, with whatever lies over it. Places count code points, as the server's do.

import { classes, h } from "../dom.js";
import { charsOf, linesOf, textOf } from "../segments.js";
import { state, update } from "../state.js";
import { say } from "../words.js";

/**
 * @typedef {object} Layer
 * @property {number} start
 * @property {number} end
 * @property {string} look Its classes.
 * @property {string} [label] What it is, in her words.
 * @property {boolean} [isMark]
 * @property {unknown} [margin] What stands in the margin, where it ends.
 */
/** @typedef {import("../segments.js").Segment<Layer>} Segment */

const PLAIN_PASSAGES = ["body", "heading", "dialogue", "list_item"];
const LINE_LOOKS = ["heading", "list_item", "quotation", "note", "reference"];

/** The passages that are neither marked nor measured. @param {OpenEssay} essay */
export const setAside = ({ passages }) => passages.filter(({ kind }) => !PLAIN_PASSAGES.includes(kind));

/** @param {OpenEssay} essay @returns {Layer[]} */
function ownLayers(essay) {
  return [
    ...essay.styles.map(({ start, end, style }) => ({ start, end, look: `as-${style}` })),
    ...essay.passages.map(({ start, end, kind }) => ({ start, end, look: `as-${kind}` })),
    ...setAside(essay).map(({ start, end, kind }) => ({ start, end, look: "aside", label: say(`passage_${kind}`) })),
    ...essay.borrowed.map(({ start, end }) => ({ start, end, look: "borrowed", label: say("borrowed_here") })),
  ];
}

/**
 * @param {OpenEssay} essay @param {string} language @param {Layer[]} marks
 * @param {(segment: Segment) => import("../dom.js").Props} [markProps] For a piece of text that has marks.
 */
export function prose(essay, language, marks = [], markProps = undefined) {
  const lines = linesOf(charsOf(essay.text), [...ownLayers(essay), ...marks]);
  const endings = new Map(
    lines.flatMap(({ segments }) =>
      segments.flatMap((segment) => segment.layers.filter(({ margin }) => margin).map((layer) => [layer, segment])),
    ),
  );
  const piece = (/** @type {Segment} */ segment) => {
    const { start, text, layers } = segment;
    const props = layers.some(({ isMark }) => isMark) && markProps?.(segment);
    const title = [...new Set(layers.map(({ label }) => label).filter(Boolean))].join(" · ") || null;
    const look = classes(...new Set(layers.map((layer) => layer.look)), props && props.class);
    return [
      h("span", { key: start, "data-start": start, title, ...props, class: look }, text),
      layers.filter((layer) => endings.get(layer) === segment).map(({ margin }) => margin),
    ];
  };
  const line = (/** @type {{ follows: number, segments: Segment[] }} */ { follows, segments }) => {
    const written = segments.filter(({ text }) => text.trim());
    const covers = (/** @type {string} */ look) =>
      written.length > 0 && written.every(({ layers }) => layers.some((layer) => layer.look === `as-${look}`));
    const looks = LINE_LOOKS.filter(covers);
    return h(
      looks.includes("heading") ? "h2" : "p",
      { key: segments[0].start, class: classes(follows > 1 && "spaced", ...looks.map((look) => `line-${look}`)) },
      segments.map(piece),
    );
  };
  return h(
    "div",
    { class: classes("prose", endings.size && "with-margin"), id: markProps && "prose", lang: language },
    lines.map(line),
  );
}

/** @param {Element} piece @param {Range} range @param {boolean} isEnd */
function placeIn(piece, range, isEnd) {
  const [node, offset] = isEnd ? [range.endContainer, range.endOffset] : [range.startContainer, range.startOffset];
  const text = piece.textContent ?? "";
  const before = node.parentNode === piece ? text.slice(0, offset) : isEnd ? text : "";
  return Number(piece.getAttribute("data-start")) + [...before].length;
}

export function onSelection() {
  const [text, selection] = [document.getElementById("prose"), getSelection()];
  const range = selection && !selection.isCollapsed && selection.rangeCount > 0 && selection.getRangeAt(0);
  const essay = state.overview?.assignment?.essays[state.route.ids[0]];
  const pieces =
    range && text && essay ? [...text.querySelectorAll("[data-start]")].filter((piece) => range.intersectsNode(piece)) : [];
  if (!range || !text || !essay || !pieces.length) return state.selection ? update({ selection: null }) : undefined;
  const [start, end] = [placeIn(pieces[0], range, false), placeIn(pieces[pieces.length - 1], range, true)];
  const selected = textOf(essay.text, { start, end });
  const top =
    Math.min(range.getBoundingClientRect().bottom, text.getBoundingClientRect().bottom) - text.getBoundingClientRect().top;
  update({
    selection: selected.trim()
      ? { start: start + selected.length - selected.trimStart().length, phrase: selected.trim(), top }
      : null,
  });
}
