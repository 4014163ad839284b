// The address says which view is shown. It holds only ids, so the browser's history learns no names.
//
//   #/ASSIGNMENT/VIEW/ID/ID   #/class/CLASS   #/class/CLASS/PUPIL   #/data

/**
 * @typedef {object} Route
 * @property {string} view
 * @property {string[]} ids What follows the view's name.
 * @property {string} [assignment]
 */

const ASSIGNMENT_VIEWS = [
  "add",
  "essay",
  "changes",
  "compare",
  "summary",
  "export",
  "sheet",
  "cograding",
  "leaving",
  "settings",
  "rubric",
  "history",
];

/** @param {string} hash @returns {Route} */
export function routeOf(hash) {
  const [first, ...rest] = hash.split("/").filter((part) => /^[\w-]+$/.test(part));
  if (first === "class" && rest.length) return { view: rest.length > 1 ? "pupil" : "class", ids: rest };
  if (!first || first === "data") return { view: first ?? "home", ids: [] };
  const [view, ...ids] = rest;
  return { assignment: first, view: ASSIGNMENT_VIEWS.includes(view) ? view : "essays", ids };
}

/** What to ask the server for, to show a route. @param {Route} route */
export function overviewPath({ assignment, view, ids }) {
  /** @type {Record<string, string[]>} */
  const meanings = {
    essay: ["essay", "draft"],
    changes: ["essay", "draft", "compare"],
    compare: ["essay", "essay"],
    sheet: ["essay", "draft", "pupil"],
    class: ["class"],
    pupil: ["class", "pupil"],
  };
  const query = new URLSearchParams((meanings[view] ?? []).slice(0, ids.length).map((name, at) => [name, ids[at]]));
  if (assignment) query.set("assignment", assignment);
  if (view === "summary") query.set("summary", "true");
  return `overview?${query}`;
}

export const HOME = "#/";

/** @param {...string} parts */
export const linkTo = (...parts) => `#/${parts.join("/")}`;

/** @param {string} link */
export function go(link) {
  if (link === location.hash) return;
  history.pushState(null, "", link);
  dispatchEvent(new PopStateEvent("popstate"));
}
