// The one source of what the page shows. Change it through `update`, which draws the page again.

import { keep, recall } from "./storage.js";

/**
 * A change on its way to the server.
 * @typedef {object} Edit
 * @property {string} key Edits sort by it, oldest first.
 * @property {string} method
 * @property {string} path
 * @property {Record<string, any>} body
 * @property {Record<string, any>} [was] What this tab saw before, so that another tab's change isn't overwritten.
 * @property {string} place Where on the page a refusal is shown.
 * @property {boolean} [isUnfinished] Her next key may go on with it, as from 1 to 10.
 * @property {boolean} [isSent]
 * @property {number} [savedAt] How many edits had been saved, with this one.
 */

export const state = {
  /** @type {Record<string, Record<string, Record<string, Pattern>>>} By language, topic and name. */
  phrases: {},
  /** @type {import("./routes.js").Route} */
  route: { view: "home", ids: [] },
  /** @type {Overview | null} What the server last said. Read it through `current()`, which adds her changes since. */
  overview: null,
  /** Whether the overview was fetched for the present route. */
  isLoaded: false,
  /** @type {Edit[]} */
  outbox: [],
  isOffline: false,
  hasQuit: false,
  /** @type {Record<string, import("./server.js").Refusal | undefined>} By place on the page: what has gone wrong there. */
  errors: {},
  /** @type {Record<string, boolean | undefined>} */
  busy: {},
  /** @type {Record<string, Words[] | undefined>} */
  notices: {},
  /** @type {Record<string, any>} By field: what she has typed that isn't a saved value. It survives a reload. */
  typed: recall("sessionStorage", "typed") ?? {},
  /** @type {Record<string, { stamp: string, value?: any } | undefined>} By path: what a view has fetched for itself. */
  fetched: {},
  /** @type {import("./uploads.js").Upload | null} What she is about to add. */
  upload: null,
  isDragging: false,
  /** @type {string[]} The essays' order when she began to go through them, which her grades then don't disturb. */
  walk: [],
  /** @type {(Span & { opener: string }) | null} Where in the open essay the marks' advice is shown. */
  advice: null,
  /** @type {{ start: number, phrase: string, top: number } | null} */
  selection: null,
  /** @type {{ field: string, caret: number, chosen: number, showsAll?: boolean } | null} Where saved comments are offered as she types. */
  completing: null,
  /** @type {(() => unknown) | null} Draws the open dialog. */
  dialog: null,
  /** @type {{ text: Words, confirm: string, action: () => unknown } | null} What she must agree to first. */
  question: null,
  /** @type {Change | null} Her latest change, which is shown with its undo. */
  lastChange: null,
  /** @type {string[] | null} The grade sheet's columns, when she must choose one. */
  gradeColumns: null,
  /** @type {string | null} The id of an element that gets the focus as soon as it is there. */
  focus: null,
};

let draw = () => {};
let isDue = false;

/** @param {() => void} callback */
export const drawWith = (callback) => (draw = callback);

/** @param {Partial<typeof state>} changes */
export function update(changes = {}) {
  Object.assign(state, changes);
  if (changes.typed) keep("sessionStorage", "typed", changes.typed);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/**
 * Sets one entry of a table. Without a value, the entry goes.
 * @template {"errors" | "busy" | "notices" | "typed" | "fetched"} Table
 * @param {Table} table @param {string} place @param {(typeof state)[Table][string]} [value]
 */
export function put(table, place, value) {
  update({ [table]: { ...state[table], [place]: value } });
}

/** Levels and a sheet's settings are sent in part. @param {Record<string, any>} record @param {Record<string, any>} body */
export function merged(record, body) {
  const parts = ["levels", "sheet"].filter((name) => name in body).map((name) => [name, { ...record[name], ...body[name] }]);
  return { ...record, ...body, ...Object.fromEntries(parts) };
}

/** @template {object} T @param {T} record @param {string} path @param {string} [role] @returns {T} */
function edited(record, path, role) {
  const edits = state.outbox.filter((edit) => edit.path === path && edit.body.role === role);
  return edits.reduce((changed, { body }) => merged(changed, body), record);
}

/** @param {Row} row @returns {Row} */
function editedRow(row) {
  const path = `drafts/${row.draft}/assessment`;
  const own = edited(row, path);
  const settled = edited(row.settled ?? { grade: "", levels: {}, comment: "" }, path, "settled");
  const { without_spelling } = edited(row, `pupils/${row.pupils[0]}`);
  return { ...own, settled, without_spelling, final_grade: settled.grade || own.grade };
}

/** @param {OpenEssay} essay @returns {OpenEssay} */
function editedEssay(essay) {
  const beginning = `drafts/${essay.draft}/marks/`;
  const marks = new Map(essay.marks.map((mark) => [mark.id, mark]));
  for (const { path, body } of state.outbox.filter((edit) => edit.path.startsWith(beginning))) {
    const id = path.slice(beginning.length);
    marks.set(id, /** @type {Mark} */ ({ ...body, id }));
  }
  return { ...essay, marks: [...marks.values()] };
}

/** @param {OpenAssignment} assignment @returns {OpenAssignment} */
function editedAssignment({ about, rows, essays, ...rest }) {
  return {
    ...rest,
    about: { ...edited(about, `assignments/${about.id}`), sheet: edited(about, `classes/${about.class_id}`).sheet },
    rows: rows.map(editedRow),
    essays: Object.fromEntries(Object.entries(essays).map(([id, essay]) => [id, essay && editedEssay(essay)])),
  };
}

export const preferences = () => edited(/** @type {Overview} */ (state.overview).preferences, "preferences");

/** The server's overview with the changes that it doesn't show yet. @returns {Overview} */
export function current() {
  const overview = /** @type {Overview} */ (state.overview);
  const { assignment, pupil } = overview;
  return {
    ...overview,
    preferences: preferences(),
    assignment: assignment && assignment.about.id === state.route.assignment ? editedAssignment(assignment) : null,
    pupil: pupil && edited(pupil, `pupils/${pupil.id}`),
  };
}

/** Random, like the server's. */
export const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
