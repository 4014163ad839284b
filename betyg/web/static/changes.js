// The changes that she has made in this tab, so that Ctrl+Z takes back her own and not another tab's.

import { put, update } from "./state.js";
import { keep, recall } from "./storage.js";

const MOST_KEPT = 200;

/** @typedef {"undo" | "redo"} Stack */

/** @param {Stack} stack @returns {number[]} */
const idsOn = (stack) => recall("sessionStorage", stack) ?? [];

/** @param {Stack} stack */
export const topOf = (stack) => idsOn(stack).at(-1);

/** @param {number} id */
export function drop(id) {
  for (const stack of /** @type {const} */ (["undo", "redo"]))
    keep(
      "sessionStorage",
      stack,
      idsOn(stack).filter((other) => other !== id),
    );
}

/** Shows what the server has done. @param {Done} done @param {string} place @param {Stack} stack */
export function announce({ change, notices }, place, stack = "undo") {
  if (notices?.length) put("notices", place, notices);
  if (!change) return;
  drop(change.id);
  keep("sessionStorage", stack, [...idsOn(stack), change.id].slice(-MOST_KEPT));
  if (!change.is_undo) keep("sessionStorage", "redo", []);
  update({ lastChange: change });
}
