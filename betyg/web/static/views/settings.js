// An assignment's name, task, scale and rubrics, and how she wants to grade.

import { h } from "../dom.js";
import { edit } from "../outbox.js";
import { HOME, go } from "../routes.js";
import { change } from "../sync.js";
import { say } from "../words.js";
import { commentBank } from "./comment-bank.js";
import { suggestionSettings } from "./data.js";
import { closeDialog, dialog, openDialog } from "./dialogs.js";
import { encoderSettings } from "./encoder.js";
import { choice, field, preference, savedField, typed } from "./fields.js";
import { classNames, languageOptions } from "./new-assignment.js";
import { button, card, inRow, messages, note, twoColumns } from "./parts.js";
import { rubricList } from "./rubrics.js";
import { OTHER_SCALE, promptsOf, scaleOptions, scaleText } from "./scales.js";
import { areSuggestionsOn } from "./suggestion.js";
import { exampleTexts, sourceTexts } from "./texts.js";

/** @param {About} about @param {Setup} setup */
export function taskField({ id, task }, setup) {
  const oninput = (/** @type {string} */ text) => edit(`assignments/${id}`, { task: text }, { place: "task", was: { task } });
  return field("task", say("task_label"), {
    value: task,
    rows: 4,
    maxlength: setup.essay_chars,
    hint: say("task_hint"),
    oninput,
  });
}

/** @param {OpenAssignment} assignment @param {Overview} overview */
export function settings(assignment, overview) {
  const { about } = assignment;
  const { setup } = overview;
  /** @type {Switch[]} */
  const switches = ["hide_names", "show_marks", "unnamed_doubts", "shortcuts"];
  const remove = () => change("removing", "PATCH", `assignments/${about.id}`, { removed: true }, () => go(HOME));
  return twoColumns(
    [assignmentCard(about, overview), rubricList(about), sourceTexts(about), exampleTexts(assignment)],
    [
      card(
        "preferences",
        say("while_grading"),
        areSuggestionsOn(overview) && preference("suggest_first"),
        switches.map(preference),
        note(say("preferences_note")),
      ),
      commentBank(assignment, setup),
      suggestionSettings(setup),
      encoderSettings(setup),
      card(
        "removing",
        say("remove"),
        note(say("remove_note")),
        inRow(button(say("remove_assignment"), remove, { class: "danger" })),
        messages("removing"),
      ),
    ],
  );
}

/** @param {About} about @param {Overview} overview */
function assignmentCard(about, { setup, classes }) {
  const save =
    (/** @type {string} */ name, place = `${name}-${about.id}`) =>
    (/** @type {string} */ value) =>
      change(place, "PATCH", `assignments/${about.id}`, { [name]: value });
  const prompts = promptsOf(setup);
  return card(
    "about",
    say("assignment"),
    h(
      "div",
      { class: "pair" },
      savedField(`name-${about.id}`, say("assignment_name"), about.name, save("name"), { required: true }),
      savedField(`class_name-${about.id}`, say("class_name"), about.class_name, save("class_name"), { list: "class-names" }),
    ),
    classNames(classes),
    taskField(about, setup),
    inRow(
      h("p", { class: "grow" }, h("strong", {}, say("scale")), ": ", about.scale.join(", ")),
      button(say("change_scale"), () => openDialog(() => scaleDialog(about, setup)), { class: "small" }),
    ),
    choice("language", say("essay_language"), languageOptions(setup), about.language, save("language", "language")),
    prompts.length > 0 &&
      choice(
        "prompt",
        say("prompt"),
        [["", say("no_model")], ...prompts.map((prompt) => [prompt, prompt])],
        about.prompt,
        save("prompt", "prompt"),
      ),
    setup.model && note(say(about.uses_model ? "uses_model" : "model_unused")),
  );
}

/** @param {About} about @param {Setup} setup */
function scaleDialog({ id, scale }, setup) {
  const options = scaleOptions(setup);
  const chosen = typed("dialog-scale", options.some(([option]) => option === scaleText(scale)) ? scaleText(scale) : OTHER_SCALE);
  const wanted = chosen === OTHER_SCALE ? typed("dialog-grades", scaleText(scale)) : chosen;
  return dialog(
    {
      heading: say("change_scale"),
      action: say("save"),
      submit: () => change("dialog", "PATCH", `assignments/${id}`, { scale: wanted }, closeDialog),
    },
    choice("dialog-scale", say("scale"), options, chosen),
    chosen === OTHER_SCALE &&
      field("dialog-grades", say("scale_grades"), { value: scaleText(scale), hint: say("scale_grades_hint"), maxlength: 2000 }),
  );
}
