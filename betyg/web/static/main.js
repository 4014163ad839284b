// Starts the page, and listens for what concerns all of it.

import { keepingFocus, patch } from "./dom.js";
import { droppedFiles } from "./files.js";
import { endBurst, onKey } from "./keys.js";
import { flush, isAtRisk } from "./outbox.js";
import { hasReleasedClass, takeReleasedClass } from "./released.js";
import { HOME, routeOf } from "./routes.js";
import { current, drawWith, state, update } from "./state.js";
import { attempt, open, refresh } from "./sync.js";
import { addFiles, isCogradingFile, takeCogradingFile } from "./uploads.js";
import { hasWritingInDialog } from "./views/dialogs.js";
import { closeAdvice } from "./views/marks.js";
import { createAssignment } from "./views/new-assignment.js";
import { page } from "./views/page.js";
import { onSelection } from "./views/prose.js";
import { language, say } from "./words.js";

const TOKEN = /^#token=([\w-]+)/;

function draw() {
  document.documentElement.lang = language();
  document.title = `${say(`page_views.${state.route.view}`)} – betyg`;
  keepingFocus(() => patch(/** @type {HTMLElement} */ (document.getElementById("page")), page()));
  const wanted = state.focus ? document.getElementById(state.focus) : null;
  wanted?.focus({ preventScroll: wanted.matches("h1, #grade-panel") });
  // An element that didn't come with the view's content is never coming.
  if (wanted || (state.isLoaded && !Object.values(state.busy).some(Boolean))) state.focus = null;
}

function onRoute() {
  if (TOKEN.test(location.hash)) return location.reload();
  const [from, route] = [state.route, routeOf(location.hash)];
  const isSameAssignment = from.assignment === route.assignment;
  const isBack = isSameAssignment && from.view === "essay" && route.view === "essays";
  const forgotten = {
    errors: {},
    notices: {},
    fetched: {},
    advice: null,
    selection: null,
    completing: null,
    dialog: null,
    question: null,
    gradeColumns: null,
  };
  const walk = isSameAssignment && from.view === route.view ? state.walk : [];
  // The class's and the pupil's screens show names even when they are hidden elsewhere.
  const lastChange = ["class", "pupil"].includes(from.view) && state.overview?.preferences.hide_names ? null : state.lastChange;
  update({ ...forgotten, route, walk, lastChange, isLoaded: false, focus: isBack ? `essay-link-${from.ids[0]}` : "title" });
  scrollTo(0, 0);
  document.getElementById("grade-panel")?.scrollTo(0, 0);
  refresh();
}

/** @param {DragEvent} event */
async function onDrop(event) {
  if (!carriesFiles(event) || !event.dataTransfer) return;
  update({ isDragging: false });
  const files = await droppedFiles(event.dataTransfer);
  if (!files.length || !state.overview) return;
  const { assignment } = current();
  if (isCogradingFile(files)) takeCogradingFile(files[0], "page");
  else if (assignment && !assignment.about.is_copy) addFiles(assignment.about.id, files);
  else createAssignment(files);
}

/** @param {DragEvent} event */
function carriesFiles(event) {
  const carries = Boolean(event.dataTransfer?.types.includes("Files"));
  if (carries) event.preventDefault();
  return carries;
}

/** @param {BeforeUnloadEvent} event */
function onLeaving(event) {
  flush();
  const hasPasted = Object.entries(state.typed).some(([field, text]) => text && field.startsWith("pasted-text"));
  if (isAtRisk() || state.upload || hasPasted || hasWritingInDialog()) event.preventDefault();
}

/** The second click of a double click lands on whatever the first one has brought there. @param {MouseEvent} event */
function ignoreSecondClick(event) {
  if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest("button:not(.repeatable), a")) return;
  event.preventDefault();
  event.stopPropagation();
}

// The token leaves the address bar at once, so that it isn't bookmarked or shown on a projector.
const token = location.hash.match(TOKEN)?.[1];
if (token) history.replaceState(null, "", HOME);
state.phrases = await (await fetch("phrases")).json();
state.route = routeOf(location.hash);
drawWith(draw);

addEventListener("popstate", onRoute);
addEventListener("keydown", onKey);
addEventListener("pointerdown", endBurst);
addEventListener("click", closeAdvice);
addEventListener("click", ignoreSecondClick, { capture: true });
addEventListener("beforeunload", onLeaving);
addEventListener("dragover", (event) => carriesFiles(event) && !state.isDragging && update({ isDragging: true }));
addEventListener("dragleave", (event) => event.relatedTarget || update({ isDragging: false }));
addEventListener("drop", onDrop);
document.addEventListener("selectionchange", onSelection);
document.addEventListener("visibilitychange", () => (document.hidden ? flush() : state.overview && refresh()));

await open(token);
await refresh();
const { overview } = state;
if (overview && hasReleasedClass()) attempt("page", () => takeReleasedClass(overview.temporary));
