// Cutting a text into lines, and each line wherever something that lies over it begins or ends.

/**
 * @template {Span} Layer
 * @typedef {Span & { text: string, layers: Layer[] }} Segment
 */

/**
 * The lines that have any text. `follows` is how many line breaks come before one.
 * @template {Span} Layer
 * @param {string[]} chars @param {Layer[]} layers They may overlap.
 * @returns {{ follows: number, segments: Segment<Layer>[] }[]}
 */
export function linesOf(chars, layers) {
  const cuts = new Set([0, chars.length, ...layers.flatMap(({ start, end }) => [start, end])]);
  chars.forEach((char, at) => char === "\n" && cuts.add(at).add(at + 1));
  const places = [...cuts].filter((place) => place >= 0 && place <= chars.length).sort((first, second) => first - second);
  const coming = layers.toSorted((first, second) => second.start - first.start);
  /** @type {Layer[]} */
  let open = [];
  /** @type {{ follows: number, segments: Segment<Layer>[] }[]} */
  const lines = [];
  let breaks = 0;
  for (const [at, start] of places.slice(0, -1).entries()) {
    while (coming.length && coming[coming.length - 1].start <= start) open = [...open, /** @type {Layer} */ (coming.pop())];
    open = open.filter((layer) => layer.end > start);
    if (chars[start] === "\n") {
      breaks += 1;
      continue;
    }
    if (breaks || !lines.length) lines.push({ follows: breaks, segments: [] });
    breaks = 0;
    const end = places[at + 1];
    lines[lines.length - 1].segments.push({ start, end, text: chars.slice(start, end).join(""), layers: open });
  }
  return lines;
}

let split = { text: "", chars: /** @type {string[]} */ ([]) };

/** Its code points. The latest text's are kept, since every mark asks for them. @param {string} text */
export function charsOf(text) {
  if (text !== split.text) split = { text, chars: [...text] };
  return split.chars;
}

/** @param {string} text @param {Span} span */
export const textOf = (text, { start, end }) => charsOf(text).slice(start, end).join("");

/** @param {Span} first @param {Span} second */
export const overlap = (first, second) => first.start < second.end && second.start < first.end;
