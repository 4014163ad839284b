// The page's words, from the catalogue's topics `page*`.

import { preferences, state } from "./state.js";

export const languages = () => Object.keys(state.phrases);

/** Hers, or before the workspace has answered, the browser's. */
export function language() {
  const wanted = [
    state.overview && preferences().language,
    state.overview?.language,
    ...navigator.languages.map((tag) => tag.split("-")[0]),
  ];
  return wanted.find((code) => code && code in state.phrases) ?? languages()[0];
}

const shown = () => document.documentElement.lang;

/** @typedef {Record<string, any>} Values */

/** @param {string} inLanguage @param {string} code @param {Values} values */
function phrase(inLanguage, code, values) {
  const [topic, name] = code.includes(".") ? code.split(".") : ["page", code];
  let pattern = state.phrases[inLanguage][topic][name];
  while (typeof pattern !== "string") {
    const value = values[pattern.select];
    const plural = typeof value === "number" ? new Intl.PluralRules(inLanguage).select(value) : "";
    pattern = pattern.variants[value] ?? pattern.variants[plural] ?? pattern.variants[pattern.default];
  }
  return pattern.replace(/\{(\w+)\}/g, (_, blank) => values[blank].toLocaleString(inLanguage));
}

/** A phrase with its blanks filled in. @param {string} code @param {Values} values */
export const say = (code, values = {}) => phrase(shown(), code, values);

/** For a message that stays on the page, and must follow if she changes the language. @param {string} code @param {Values} values */
export const inEachLanguage = (code, values = {}) =>
  Object.fromEntries(languages().map((other) => [other, phrase(other, code, values)]));

/** @param {Words | string} message */
export const spoken = (message) => (typeof message === "string" ? message : message[shown()]);

/** @param {string} code @param {string} inLanguage */
export function languageName(code, inLanguage = shown()) {
  const name = (/^[a-z]{2,3}$/.test(code) && new Intl.DisplayNames(inLanguage, { type: "language" }).of(code)) || code;
  return name[0].toUpperCase() + name.slice(1);
}

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
export const number = (value, options) => value.toLocaleString(shown(), options);

/** @param {number} share */
export const percent = (share) => number(share, { style: "percent" });

/** @param {string} time */
const moment = (time) => new Date(`${time.replace(" ", "T")}Z`);

/** @param {string} time */
export const date = (time) => moment(time).toLocaleDateString(shown(), { dateStyle: "medium" });

/** @param {string} time */
export const dateAndTime = (time) => moment(time).toLocaleString(shown(), { dateStyle: "medium", timeStyle: "short" });

/** A typed minus is too short to be seen after a capital. @param {string} grade */
export const gradeText = (grade) => grade.replace(/-$/, grade === "-" ? "–" : "−");

/** Short facts on one line. @param {...unknown} facts */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");

/** Cut at a word's end, where there is one. @param {string} text @param {number} most */
export function shortened(text, most) {
  const chars = [...text.slice(0, 2 * most + 2)];
  return chars.length > most
    ? `${chars
        .slice(0, most + 1)
        .join("")
        .replace(/\s+\S*$|.$/u, "")}\u00a0…`
    : text;
}

/** Alphabetical, with 9 before 10. */
export function byName() {
  const { compare } = new Intl.Collator(shown(), { numeric: true });
  return (/** @type {{ name: string }} */ first, /** @type {{ name: string }} */ second) => compare(first.name, second.name);
}
