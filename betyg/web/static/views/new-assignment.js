// The form for a new assignment.

import { h } from "../dom.js";
import { go, linkTo } from "../routes.js";
import { current, put, state } from "../state.js";
import { change } from "../sync.js";
import { addFiles } from "../uploads.js";
import { languageName, say } from "../words.js";
import { choice, field, setTyped, typed } from "./fields.js";
import { card, messages, submitting } from "./parts.js";
import { OTHER_SCALE, firstScale, promptsOf, scaleOptions } from "./scales.js";

/** The classes that a field with `list: "class-names"` offers. @param {ListedClass[]} classes */
export function classNames(classes) {
  const named = classes.filter(({ name, removed, is_sample }) => name && !removed && !is_sample);
  return h(
    "datalist",
    { id: "class-names" },
    named.map(({ name }) => h("option", { value: name })),
  );
}

/** @param {Setup} setup */
export const languageOptions = ({ languages }) => languages.map((code) => [code, languageName(code)]);

/** @param {Setup} setup @param {ListedClass[]} classes */
export function newAssignment(setup, classes) {
  const scale = typed("new-scale", firstScale(setup));
  const prompts = promptsOf(setup);
  const choosePrompt = (/** @type {string} */ prompt) => {
    setTyped("new-prompt", prompt);
    setTyped("new-scale", firstScale(setup, prompt));
  };
  return card(
    "new",
    say("new_assignment"),
    h(
      "form",
      { class: "stack tight", onsubmit: submitting(() => createAssignment()), novalidate: true },
      field("new-name", say("assignment_name"), { placeholder: say("assignment_example") }),
      h(
        "div",
        { class: "pair" },
        field("new-class", say("class_name"), { placeholder: "9A", list: "class-names" }),
        choice("new-scale", say("scale"), scaleOptions(setup), scale),
      ),
      classNames(classes),
      setup.languages.length > 1 &&
        choice("new-language", say("essay_language"), languageOptions(setup), typed("new-language", setup.language)),
      scale === OTHER_SCALE && field("new-grades", say("scale_grades"), { hint: say("scale_grades_hint") }),
      prompts.length > 0 &&
        choice(
          "new-prompt",
          say("prompt"),
          prompts.map((prompt) => [prompt, prompt]),
          typed("new-prompt", prompts[0]),
          choosePrompt,
        ),
      messages("new"),
      h("button", { class: "primary" }, say("create")),
    ),
  );
}

/** From the form as it stands. Dropped files name it after their folder or zip, unless she has named it. @param {import("../files.js").Chosen[]} files */
export function createAssignment(files = []) {
  const { setup } = current();
  const scale = typed("new-scale", firstScale(setup));
  const tops = new Set(files.map(({ path }) => path.match(/^([^/]+)(\/|\.zip$)/i)?.[1]));
  const fields = {
    name: typed("new-name").trim() || (tops.size === 1 ? [...tops][0] : undefined),
    class_name: typed("new-class"),
    language: typed("new-language", setup.language),
    scale: scale === OTHER_SCALE ? typed("new-grades") : scale,
    prompt: typed("new-prompt", promptsOf(setup)[0] ?? ""),
  };
  const place = state.route.view !== "home" ? "page" : scale === OTHER_SCALE ? "new-grades" : "new";
  change(place, "POST", "assignments", fields, ({ id = "" }) => {
    for (const name of ["new-name", "new-class", "new-grades", "new-scale", "new-language"]) put("typed", name);
    go(linkTo(id, "add"));
    addFiles(id, files);
  });
}
