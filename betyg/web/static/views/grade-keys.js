// The buttons that set a grade. Pressing one again changes nothing; only "clear" takes a grade away.

import { NO_BASIS, placeOf, setGrade, toggleSign } from "../assessing.js";
import { h } from "../dom.js";
import { splitGrade } from "../order.js";
import { put, state } from "../state.js";
import { gradeText, say } from "../words.js";
import { field } from "./fields.js";
import { button, messages, submitting } from "./parts.js";

const MOST_BUTTONS = 21;

/** @param {Assessed} assessed @param {About} about @param {string} label @param {() => unknown} [then] Runs when she has chosen. */
export function gradeKeys(assessed, about, label, then) {
  const [level, sign] = splitGrade(assessed.grade, about);
  const place = placeOf("grade", assessed);
  const press = (/** @type {() => unknown} */ action) => () => {
    action();
    then?.();
  };
  const levelButton = (/** @type {string} */ grade) =>
    button(
      grade === level ? gradeText(assessed.grade) : grade,
      press(() => setGrade(assessed, grade)),
      { "aria-pressed": grade === level },
    );
  const signButton = (/** @type {string[]} */ [option, name]) =>
    button(
      gradeText(` ${option}`).trim(),
      press(() => toggleSign(assessed, about, option)),
      { off: !about.scale.includes(level), "aria-pressed": sign === option, "aria-label": say(name) },
    );
  return [
    h(
      "div",
      { class: "grade-keys", id: place, role: "group", "aria-label": label },
      about.scale.length > MOST_BUTTONS
        ? typedGrade(assessed, about, then)
        : h("div", { class: "levels" }, about.scale.map(levelButton)),
      h(
        "div",
        { class: "signs" },
        about.has_signs &&
          [
            ["-", "minus"],
            ["+", "plus"],
          ].map(signButton),
        button(
          say("no_basis"),
          press(() => setGrade(assessed, NO_BASIS)),
          { "aria-pressed": assessed.grade === NO_BASIS, class: "wide" },
        ),
        button(
          say("clear"),
          press(() => setGrade(assessed, "")),
          { off: !assessed.grade, class: "clear" },
        ),
      ),
    ),
    messages(place),
  ];
}

/** @param {Assessed} assessed @param {About} about @param {() => unknown} [then] */
function typedGrade(assessed, { scale }, then) {
  const id = placeOf("typed-grade", assessed);
  const commit = () => {
    if (state.typed[id]?.trim()) setGrade(assessed, state.typed[id].trim());
    put("typed", id);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) =>
    event.key === "Enter" && submitting(() => [commit(), then?.()])(event);
  return field(id, `${scale[0]}–${scale.at(-1)}`, { value: assessed.grade, onblur: commit, onkeydown });
}
