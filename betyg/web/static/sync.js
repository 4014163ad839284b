// Keeping the page and the workspace alike: other tabs' changes come in, and hers are shown with their undo.

import { announce, drop, topOf } from "./changes.js";
import { afterSaving, flush, isUnsaved, resume, saveCount } from "./outbox.js";
import { HOME, go, overviewPath } from "./routes.js";
import { Refusal, enter, refusal, request, shelf, useKey } from "./server.js";
import { put, state, update } from "./state.js";
import { clearShelf } from "./storage.js";
import { inEachLanguage, language } from "./words.js";

const POLL_MS = 1500;
const POLL_WHILE_WORKING_MS = 700;
const POLL_FOR_MARKS_MS = 250;
const otherTabs = new BroadcastChannel("betyg");

let latestRefresh = 0;
/** While the workspace is replaced, the old key stops working before the new one has come. */
let isReplacing = false;
/** @type {number | undefined} */
let timer;

/** Fetches what the current view shows. Of several that overlap, only the last one counts. */
export async function refresh() {
  const [turn, savedBefore, route] = [++latestRefresh, saveCount(), state.route];
  clearTimeout(timer);
  if (state.hasQuit) return;
  try {
    /** @type {Overview} */
    const overview = await request("GET", overviewPath(route));
    if (turn !== latestRefresh) return;
    if (overview.preferences.hide_names && !state.overview?.preferences.hide_names) forgetNames();
    const outbox = state.outbox.filter(({ savedAt }) => !savedAt || savedAt > savedBefore);
    const errors = Object.entries(state.errors).filter(([place, error]) => error?.code !== "offline" && place !== "overview");
    update({ overview, outbox, isLoaded: route === state.route, isOffline: false, errors: Object.fromEntries(errors) });
    flush();
  } catch (error) {
    if (turn === latestRefresh && !isReplacing) await recover(error);
  }
  if (turn !== latestRefresh) return;
  if (state.isOffline || !state.isLoaded || state.overview?.trouble) timer = setTimeout(refresh, POLL_MS);
  else if (state.overview?.working) timer = setTimeout(refresh, awaitsMarks() ? POLL_FOR_MARKS_MS : POLL_WHILE_WORKING_MS);
  else timer = setTimeout(poll, POLL_MS);
}

const awaitsMarks = () => Object.values(state.overview?.assignment?.essays ?? {}).some((essay) => essay?.findings === null);

/** Messages that were worded while the names were shown. */
const forgetNames = () => update({ lastChange: null, notices: {}, errors: {}, fetched: {} });

async function poll() {
  const turn = latestRefresh;
  const revision = await request("GET", "revision").catch(() => null);
  if (turn !== latestRefresh) return;
  if (revision !== state.overview?.revision || state.isOffline || isUnsaved()) refresh();
  else timer = setTimeout(poll, POLL_MS);
}

/** @param {unknown} error */
async function recover(error) {
  if (!(error instanceof Refusal)) throw error;
  if (error.code === "offline") return update({ isOffline: true });
  if (error.code !== "session_ended") return put("errors", "overview", error);
  // The key has been replaced in another tab, or the server has forgotten a temporary workspace.
  const hadWork = Boolean(state.overview?.assignments?.length);
  forgetNames();
  update({ outbox: [], upload: null, overview: null, isLoaded: false, dialog: null });
  await open();
  if (hadWork && shelf() === "sessionStorage") put("notices", "page", [error.messages]);
}

/** @param {string} [token] */
export const open = (token) => enter(token).then(resume, (error) => put("errors", "overview", error));

function changed() {
  otherTabs.postMessage("changed");
  return refresh();
}

/**
 * Runs work against the server, after her edits so far. A refusal is shown at `place`, and gives `undefined`.
 * @template T @param {string} place @param {() => Promise<T>} work
 */
export function attempt(place, work) {
  return attemptNow(place, async () => {
    await flush();
    if (isUnsaved()) throw state.errors.saving ?? refusal("offline");
    return work();
  });
}

/** A second click while it is under way does nothing. @template T @param {string} place @param {() => Promise<T>} work */
async function attemptNow(place, work) {
  if (state.busy[place]) return;
  put("busy", place, true);
  put("errors", place);
  put("notices", place);
  try {
    return await work();
  } catch (error) {
    put("errors", place, error instanceof Refusal ? error : refusal("unexpected"));
    if (!(error instanceof Refusal)) throw error;
  } finally {
    await changed();
    put("busy", place);
  }
}

/**
 * Makes a change, and shows it with its undo. If the server wants her to confirm it first, she is asked.
 * @param {string} place @param {string} method @param {string} path @param {unknown} [body]
 * @param {(done: Done) => unknown} [then] Runs once the change is made.
 */
export function change(place, method, path, body, then) {
  return attempt(place, async () => {
    try {
      /** @type {Done} */
      const done = (await request(method, path, body)) ?? {};
      await then?.(done);
      announce(done, then && !document.getElementById(place) ? "page" : place);
      return done;
    } catch (error) {
      if (!(error instanceof Refusal && error.code.startsWith("confirm_"))) throw error;
      const action = () => change(place, method, path, { .../** @type {object} */ (body), confirmed: true }, then);
      update({ question: { text: error.messages, confirm: "change_anyway", action } });
    }
  });
}

/** @type {Promise<unknown>} */
let undoing = Promise.resolve();

/**
 * Takes back one change, by default the latest on the stack. Quick presses wait their turn.
 * @param {import("./changes.js").Stack} stack @param {number} [wanted]
 */
export function undo(stack, wanted) {
  const takeBack = async () => {
    const id = wanted ?? topOf(stack);
    if (id === undefined) return put("notices", "page", [inEachLanguage(`nothing_to_${stack}`)]);
    const done = await request("POST", `changes/${id}/undo`).catch((error) => {
      if (["cannot_undo", "gone"].includes(error.code)) drop(id);
      throw error;
    });
    drop(id);
    announce(done, "page", stack === "undo" ? "redo" : "undo");
  };
  return (undoing = undoing.then(() => attempt("page", takeBack)));
}

/** Erases something for good, and what the browser remembers of it. @param {string} place @param {string} path @param {string} [link] */
export function erase(place, path, link) {
  return attempt(place, async () => {
    await request("DELETE", path);
    update({ lastChange: null, fetched: {}, typed: {}, upload: null });
    if (link) go(link);
    put("notices", "page", [inEachLanguage("erased")]);
  });
}

/**
 * Erases or restores the whole workspace. That must work even when her edits can't be saved.
 * @param {string} place @param {string} method @param {string} path @param {Blob} [file]
 */
export function replaceWorkspace(place, method, path, file) {
  return attemptNow(place, async () => {
    await flush();
    isReplacing = true;
    const { key } = await request(method, path, file).finally(() => (isReplacing = false));
    const isErased = method === "DELETE";
    if (isErased) clearShelf(shelf());
    clearShelf("sessionStorage");
    useKey(key);
    forgetNames();
    update({ typed: {}, upload: null, outbox: isErased ? [] : state.outbox.filter(({ savedAt }) => !savedAt) });
    if (shelf() === "localStorage") otherTabs.postMessage(isErased ? "erased" : "restored");
    go(HOME);
    put("notices", "page", [inEachLanguage(isErased ? "all_erased" : "backup_restored")]);
  });
}

/**
 * What a view needs beyond the overview. It is fetched when first asked for, and again after each change.
 * @param {string} path @param {(path: string) => Promise<unknown>} [load] @param {boolean} [neverChanges]
 */
export function fetched(path, load = (wanted) => request("GET", wanted), neverChanges = false) {
  const known = state.fetched[path];
  const stamp = neverChanges
    ? ""
    : `${state.overview?.revision} ${state.overview?.language} ${language()} ${state.overview?.preferences.hide_names}`;
  if (known?.stamp !== stamp && !state.isOffline) {
    const asked = { stamp, value: known?.value };
    state.fetched[path] = asked;
    load(path).then(
      (value) => state.fetched[path] === asked && put("fetched", path, { stamp, value }),
      (error) => (error.code === "offline" ? update({ isOffline: true, fetched: {} }) : put("errors", "page", error)),
    );
  }
  return known?.value;
}

afterSaving(changed);
otherTabs.addEventListener("message", async ({ data }) => {
  if (data !== "changed") {
    clearShelf("sessionStorage");
    forgetNames();
    update({ typed: {}, upload: null });
    await open();
  }
  if (state.overview) refresh();
});
