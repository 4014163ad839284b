// The page's words, from the catalogue's topics `page*`.

import { current, state } from "./state.js";

export function language() {
  const chosen = state.overview && (current().preferences.language || state.overview.language);
  return chosen || (navigator.language.startsWith("sv") ? "sv" : "en");
}

function phrase(inLanguage, key, values) {
  const [topic, name] = key.includes(".") ? key.split(".") : ["page", key];
  let pattern = state.phrases[inLanguage][topic][name];
  while (typeof pattern !== "string") {
    const value = values[pattern.select];
    const plural = typeof value === "number" && new Intl.PluralRules(inLanguage).select(value);
    pattern = pattern.variants[value] ?? pattern.variants[plural] ?? pattern.variants[pattern.default];
  }
  return pattern.replace(/\{(\w+)\}/g, (_, blank) => values[blank]);
}

/** A phrase with its blanks filled in. */
export const say = (key, values = {}) => phrase(document.documentElement.lang, key, values);

/** For a message that stays on the page, and must follow if she changes the language. */
export const inEachLanguage = (key, values = {}) =>
  Object.fromEntries(Object.keys(state.phrases).map((one) => [one, phrase(one, key, values)]));

export const spoken = (message) => (typeof message === "string" ? message : message[document.documentElement.lang]);

export const number = (value, options) => value.toLocaleString(document.documentElement.lang, options);
export const percent = (share) => number(Math.min(share, 0.99), { style: "percent" });

/** SQLite's time, which is in UTC. */
export const date = (time) =>
  new Date(`${time.replace(" ", "T")}Z`).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });

/** A typed minus is too short to be seen after a capital. */
export const gradeText = (grade) => grade.replace(/-$/, grade === "-" ? "–" : "−");
