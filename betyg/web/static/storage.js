// What the page keeps in the browser. A browser may refuse all storage; the page then works until it is reloaded.

const PREFIX = "betyg.";

/** @template T @param {() => T} use @returns {T | null} */
export function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @typedef {"localStorage" | "sessionStorage"} Shelf */

/** @param {Shelf} shelf @param {string} name */
export const recall = (shelf, name) => withStorage(() => JSON.parse(window[shelf].getItem(PREFIX + name) ?? "null"));

/** Whether it could be kept. @param {Shelf} shelf @param {string} name @param {unknown} value */
export const keep = (shelf, name, value) =>
  withStorage(() => window[shelf].setItem(PREFIX + name, JSON.stringify(value))) !== null;

/** @param {Shelf} shelf @param {string} name */
export const forget = (shelf, name) => withStorage(() => window[shelf].removeItem(PREFIX + name));

/** The names that begin so. @param {Shelf} shelf @param {string} beginning */
export function namesOn(shelf, beginning = "") {
  const keys = withStorage(() => Object.keys(window[shelf])) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX + beginning)).map((key) => key.slice(PREFIX.length));
}

/** @param {Shelf} shelf */
export function clearShelf(shelf) {
  for (const name of namesOn(shelf)) forget(shelf, name);
}
