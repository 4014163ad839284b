// The buttons that set a grade. Pressing one again changes nothing; only "clear" takes a grade away.

import { NO_BASIS, placeOf, setGrade, toggleSign } from "../assessing.js";
import { classes, h } from "../dom.js";
import { splitGrade } from "../order.js";
import { put, state } from "../state.js";
import { gradeText, say } from "../words.js";
import { field } from "./fields.js";
import { button, messages, submitting } from "./parts.js";

const MOST_BUTTONS = 21;
const MOST_IN_A_ROW = 7;

/** @param {Assessed} assessed @param {About} about @param {string} label @param {() => unknown} [then] Runs when she has chosen. */
export function gradeKeys(assessed, about, label, then) {
  const [level, sign] = splitGrade(assessed.grade, about);
  const place = placeOf("grade", assessed);
  const count = about.scale.length;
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
      count > MOST_BUTTONS
        ? typedGrade(
            placeOf("typed-grade", assessed),
            `${about.scale[0]}–${about.scale.at(-1)}`,
            assessed.grade,
            (grade) => grade && setGrade(assessed, grade),
            then,
          )
        : h(
            "div",
            {
              class: classes("levels", count > MOST_IN_A_ROW && "many"),
              vars: { columns: Math.ceil(count / Math.ceil(count / MOST_IN_A_ROW)) },
            },
            about.scale.map(levelButton),
          ),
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

/**
 * For a scale that is too long for buttons.
 * @param {string} id @param {string} label @param {string} value @param {(grade: string) => unknown} set
 * @param {() => unknown} [then] Runs on Enter.
 */
export function typedGrade(id, label, value, set, then) {
  const commit = () => {
    if (state.typed[id] !== undefined) set(state.typed[id].trim());
    put("typed", id);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) =>
    event.key === "Enter" && submitting(() => [commit(), then?.()])(event);
  return field(id, label, { value, onblur: commit, onkeydown });
}
