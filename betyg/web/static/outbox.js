// Her edits show at once, and stay in the browser's storage until the server has them.

import { announce } from "./changes.js";
import { Refusal, request, shelf } from "./server.js";
import { merged, newId, put, state, update } from "./state.js";
import { forget, keep, namesOn, recall } from "./storage.js";
import { inEachLanguage } from "./words.js";

/** @typedef {import("./state.js").Edit} Edit */

const STORED = "unsaved.";
const TYPING_DELAY_MS = 400;
/** Keys with shorter pauses between them may spell one grade. */
export const SPELLING_PAUSE_MS = 900;
/** After these refusals an edit is tried again. */
const PASSING = ["offline", "session_ended", "not_saved", "full", "locked", "damaged"];
const TEXTS = ["comment", "task"];

let saves = 0;
let latest = 0;
let whenSaved = () => {};
/** @type {Promise<void> | undefined} */
let flushing;
/** @type {number | undefined} */
let delay;

/** @param {() => void} callback */
export const afterSaving = (callback) => (whenSaved = callback);
export const saveCount = () => saves;
const waiting = () => state.outbox.filter((edit) => !edit.savedAt);
export const isUnsaved = () => waiting().length > 0;
/** Whether closing the tab would lose something. */
export const isAtRisk = () => waiting().some(({ key }) => shelf() !== "localStorage" || !recall(shelf(), STORED + key));

/** @param {Edit} edit */
const store = (edit) => keep(shelf(), STORED + edit.key, edit);

/** Takes up what a closed or reloaded tab left unsaved. */
export function resume() {
  update({
    outbox: namesOn(shelf(), STORED)
      .sort()
      .map((name) => recall(shelf(), name))
      .filter(Boolean),
  });
}

/** @param {string} path @param {Record<string, any>} body @param {Partial<Edit>} how */
export function edit(path, body, { method = "PATCH", place = "page", was, isUnfinished } = {}) {
  const last = state.outbox.at(-1);
  const isText = TEXTS.some((name) => name in body);
  // Only typing is joined, so that each other change can be undone by itself.
  if (last && (isText || last.isUnfinished) && !last.isSent && last.path === path && last.place === place) {
    Object.assign(last, { body: merged(last.body, body), was: was && merged(was, last.was ?? {}), isUnfinished });
  } else {
    latest = Math.max(latest + 1, Date.now());
    state.outbox.push({ key: `${latest}.${newId()}`, method, path, body, was, place, isUnfinished });
  }
  store(state.outbox[state.outbox.length - 1]);
  put("errors", place);
  if (isText && method === "PATCH") delay ??= setTimeout(flush, TYPING_DELAY_MS);
  else flush();
}

/** @param {Partial<Preferences>} changed */
export const prefer = (changed) => edit("preferences", changed);

export function flush() {
  clearTimeout(delay);
  delay = undefined;
  if (isUnsaved()) flushing ??= sendAll().finally(() => (flushing = undefined));
  return flushing;
}

async function sendAll() {
  for (let next; (next = waiting()[0]);) {
    for (let seen; next.isUnfinished && seen !== next.body;) {
      seen = next.body;
      await new Promise((resolve) => setTimeout(resolve, SPELLING_PAUSE_MS));
    }
    // Once it may have arrived, later typing must build on it instead of replacing it.
    next.isSent = true;
    store(next);
    try {
      announce((await request(next.method, next.path, { ...next.body, was: next.was })) ?? {}, next.place);
      next.savedAt = ++saves;
      forget(shelf(), STORED + next.key);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "offline") return update({ isOffline: true });
      if (PASSING.includes(error.code)) return put("errors", "saving", error);
      if (error.code === "conflict" && TEXTS.includes(error.values.field))
        keepBoth(next, error.values.field, error.values.stored);
      else giveUp(next, error);
    }
  }
  put("errors", "saving");
  whenSaved();
}

/** @param {Edit[]} edits */
function discard(edits) {
  for (const { key } of edits) forget(shelf(), STORED + key);
  update({ outbox: state.outbox.filter((other) => !edits.includes(other)) });
}

/** The refused edit, and those that went on typing in the same field. @param {Edit} first @param {string} field */
const typingFrom = (first, field) =>
  waiting().filter(({ path, body }) => path === first.path && body.role === first.body.role && field in body);

/** Another tab has written in the same field. Hers goes after it. @param {Edit} refused @param {string} field @param {string} stored */
function keepBoth(refused, field, stored) {
  const edits = typingFrom(refused, field);
  const [before, typed] = [refused.was?.[field] ?? "", edits[edits.length - 1].body[field]];
  const added = typed.startsWith(before) && stored.startsWith(before) ? typed.slice(before.length).trimStart() : typed;
  const joined = typed.startsWith(stored) ? typed : [stored.trimEnd(), added].filter(Boolean).join("\n");
  discard(edits.slice(1));
  Object.assign(refused, { body: { ...refused.body, [field]: joined }, was: { [field]: stored } });
  if (joined !== typed) put("notices", refused.place, [inEachLanguage("both_kept")]);
}

/** What she typed is shown with the refusal, since its field may be gone. @param {Edit} refused @param {Refusal} error */
function giveUp(refused, error) {
  const field = TEXTS.find((name) => name in refused.body);
  const edits = field ? typingFrom(refused, field) : [refused];
  const text = field && edits[edits.length - 1].body[field];
  discard(edits);
  put("errors", document.getElementById(refused.place) ? refused.place : "page", error);
  if (text) put("notices", "page", [inEachLanguage("typing_refused", { text })]);
}
