// What she has removed, until she restores it or erases it for good.

import { change, erase } from "../sync.js";
import { say } from "../words.js";
import { askFirst } from "./dialogs.js";
import { button, buttonFor, card, inRow, lines, messages } from "./parts.js";

/** @param {{ path: string, name: string }[]} removed @param {string} erasingPath @param {string} question */
export function bin(removed, erasingPath, question) {
  if (!removed.length) return null;
  const restore = (/** @type {string} */ path) => change("bin", "PATCH", path, { removed: false });
  return card(
    "bin",
    say("removed"),
    lines(
      removed.map(({ path, name }) => ({ key: path, text: name, actions: buttonFor(say("restore"), name, () => restore(path)) })),
    ),
    inRow(
      button(say("erase_for_good"), () => askFirst(question, "erase_for_good", () => erase("bin", erasingPath)), {
        class: "danger small",
      }),
    ),
    messages("bin"),
  );
}
