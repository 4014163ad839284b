// From files or pasted text to the list that she checks before anything is added.

import { announce } from "./changes.js";
import { formOf } from "./files.js";
import { hasReleasedGrades, releasedGrade } from "./released.js";
import { go, linkTo } from "./routes.js";
import { refusal, request } from "./server.js";
import { current, preferences, put, state, update } from "./state.js";
import { attempt, change } from "./sync.js";

/** @typedef {import("./files.js").Chosen} Chosen */
/** @typedef {{ skip?: boolean, pupil?: string, name?: string, grade?: string }} Choice */
/**
 * @typedef {object} Source
 * @property {string} assignment
 * @property {(Chosen & { modified?: number })[]} files
 * @property {Record<string, Record<string, string>>} columns By table.
 * @property {{ name: string, text: string }} [pasted]
 */
/** @typedef {Source & { preview: Preview, choices: Record<number, Choice>, concerns: number[], hidesNames: boolean }} Upload */

const MOST_FILES = 1000;

/** @type {Promise<unknown>} */
let reading = Promise.resolve();

/** Each step builds on the list as the one before left it. @param {() => Promise<unknown>} step @param {string} place */
const inTurn = (step, place = "upload") => (reading = reading.then(() => attempt(place, step)));

/** Files that come while others wait to be checked join them. @param {string} assignment @param {Chosen[]} files */
export function addFiles(assignment, files) {
  if (!files.length) return;
  go(linkTo(assignment, "add"));
  inTurn(async () => {
    const waiting = state.upload?.assignment === assignment ? state.upload : { files: [], columns: {} };
    await read({ assignment, columns: waiting.columns, files: [...waiting.files, ...(await inMemory(files, waiting.files))] });
    update({ focus: "found-title" });
  });
}

/**
 * One file that the browser can't read would make the whole request fail. It is sent empty, and gets its row.
 * @param {Chosen[]} files @param {Source["files"]} waiting
 */
function inMemory(files, waiting) {
  const fresh = files.filter(
    ({ path, file }) => !waiting.some((other) => other.path === path && other.modified === file.lastModified),
  );
  if (fresh.length + waiting.length > MOST_FILES) throw refusal("too_many_files", { count: MOST_FILES });
  if ([...fresh, ...waiting].reduce((sum, { file }) => sum + file.size, 0) > current().setup.upload_bytes)
    throw refusal("too_large");
  return Promise.all(
    fresh.map(async ({ path, file }) => ({
      path,
      modified: file.lastModified,
      file: new Blob([await file.arrayBuffer().catch(() => "")]),
    })),
  );
}

/** The names of the two fields that she pastes in. @param {string} assignment */
export const pasteFields = (assignment) => ({ name: `pasted-name-${assignment}`, text: `pasted-text-${assignment}` });

/** A text that is plainly a new essay is added at once. @param {string} assignment */
export function addPasted(assignment) {
  const fields = pasteFields(assignment);
  const pasted = { name: state.typed[fields.name] ?? "", text: state.typed[fields.text] ?? "" };
  const { essay_chars } = current().setup;
  attempt(fields.text, async () => {
    if (!pasted.text.trim()) throw refusal("nothing_pasted");
    if ([...pasted.text].length > essay_chars) throw refusal("essay_too_long", { limit: essay_chars });
    const upload = await read({ assignment, files: [], columns: {}, pasted }, false);
    const [{ status, action }] = upload.preview.rows;
    go(linkTo(assignment, "add"));
    if (status !== "new" || action !== "add") return update({ upload, focus: "found-title" });
    await store(upload, fields.text);
    update({ focus: fields.name });
  });
}

/** @param {string} table @param {Record<string, string>} chosen */
export function chooseColumns(table, chosen) {
  inTurn(async () => state.upload && read({ ...state.upload, columns: { ...state.upload.columns, [table]: chosen } }));
}

/** @param {PreviewRow} row */
const identityOf = ({ files, words, beginning }) => JSON.stringify([files, words, beginning]);

/** Whether the row would add a pupil to the class. @param {PreviewRow} row */
export const isStranger = ({ action, pupil, members }) => action === "add" && !pupil && !members;

/** Her choices follow their rows into the new list. @param {Source} source @returns {Promise<Upload>} */
async function read(source, isShown = true) {
  const { assignment, files, columns, pasted } = source;
  const fields = { columns: JSON.stringify(columns), ...(hasReleasedGrades() && { released: "1" }) };
  /** @type {Preview} */
  let preview = await (pasted
    ? request("POST", `assignments/${assignment}/preview-texts`, { texts: [pasted] })
    : request("POST", `assignments/${assignment}/preview`, formOf(files, fields)));
  const before = state.upload?.assignment === assignment ? state.upload : null;
  const earlier = new Map(before?.preview.rows.map((row) => [identityOf(row), before.choices[row.row]]));
  /** @type {Record<number, Choice>} */
  const choices = {};
  for (const row of preview.rows) {
    const grade = !row.grade && row.released && releasedGrade(row.released);
    const choice = earlier.get(identityOf(row)) ?? (grade ? { grade } : undefined);
    if (choice) choices[row.row] = choice;
  }
  const concerns = preview.rows
    .filter((row) => row.action === "ask" || row.flags.length || isStranger(row))
    .map(({ row }) => row);
  if (Object.keys(choices).length) preview = await request("POST", `uploads/${preview.upload}/preview`, { choices });
  const upload = { ...source, preview, choices, concerns, hidesNames: preferences().hide_names };
  if (isShown) update({ upload });
  return upload;
}

/** Asks what her choices lead to. After a restart the server has forgotten the files, and gets them again. */
export function previewAgain() {
  inTurn(async () => {
    const { upload } = state;
    if (!upload) return;
    const hidesNames = preferences().hide_names;
    try {
      const preview = await request("POST", `uploads/${upload.preview.upload}/preview`, { choices: upload.choices });
      if (state.upload) update({ upload: { ...state.upload, preview, hidesNames } });
    } catch (error) {
      if (/** @type {import("./server.js").Refusal} */ (error).code !== "upload_gone") throw error;
      await read(upload);
    }
  });
}

/** @param {number} row @param {Choice} choice */
export function choose(row, choice) {
  const { upload } = state;
  if (upload) update({ upload: { ...upload, choices: { ...upload.choices, [row]: { ...upload.choices[row], ...choice } } } });
}

/** @param {Upload} upload @param {string} place */
async function store({ assignment, preview, choices, pasted }, place) {
  announce(await request("POST", `uploads/${preview.upload}/confirm`, { choices }), place);
  // What she has begun to type meanwhile stays.
  for (const part of /** @type {const} */ (["name", "text"])) {
    const field = pasteFields(assignment)[part];
    if (state.typed[field] === pasted?.[part]) put("typed", field);
  }
}

export async function confirmUpload() {
  await inTurn(async () => {
    const { upload } = state;
    if (!upload) return;
    await store(upload, "confirm");
    const notices = state.notices.confirm;
    update({ upload: null });
    go(linkTo(upload.assignment));
    put("notices", "page", notices);
  }, "confirm");
  if (state.errors.confirm?.code === "upload_gone") previewAgain();
}

/** @param {Chosen[]} files */
export const isCogradingFile = (files) => files.length === 1 && files[0].path.toLowerCase().endsWith(".json");

/** @param {Chosen} chosen @param {string} place */
export function takeCogradingFile({ file }, place) {
  change(place, "POST", "cograding", file, ({ id = "", kind }) => go(kind === "essays" ? linkTo(id) : linkTo(id, "cograding")));
}
