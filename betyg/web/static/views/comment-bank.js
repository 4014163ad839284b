// Her saved comments.

import { h } from "../dom.js";
import { change } from "../sync.js";
import { dotted, say, shortened } from "../words.js";
import { closeDialog, dialog, openDialog } from "./dialogs.js";
import { checkbox, choice, field, optionsOf, setTyped, typed } from "./fields.js";
import { button, buttonFor, card, inRow, lines, messages, note } from "./parts.js";

const COMMENT_CHARS = 1000;
const NAMING_CHARS = 40;

/** @param {OpenAssignment} assignment @param {Setup} setup */
export function commentBank({ about, comments }, setup) {
  const criteria = about.rubrics.flatMap((rubric) => rubric.criteria);
  const open = (/** @type {SavedComment | undefined} */ comment) =>
    openDialog(() => commentDialog(comment, about.id, criteria, setup));
  const line = (/** @type {SavedComment} */ comment) => {
    const { id, text, criterion, uses } = comment;
    const name = shortened(text, NAMING_CHARS);
    return {
      key: id,
      text: [
        text,
        h(
          "span",
          { class: "note block" },
          dotted(criteria.find((other) => other.id === criterion)?.name, uses > 0 && say("use_count", { count: uses })),
        ),
      ],
      actions: [
        buttonFor(say("edit"), name, () => open(comment)),
        buttonFor(say("remove"), name, () => change("bank", "PATCH", `comments/${id}`, { removed: true })),
      ],
    };
  };
  return card(
    "bank",
    say("saved_comments"),
    note(say("saved_comments_note")),
    lines(comments.map(line)),
    inRow(button(say("new_comment"), () => open(undefined))),
    messages("bank"),
  );
}

/** @param {SavedComment | undefined} comment @param {string} assignment @param {Criterion[]} criteria @param {Setup} setup */
function commentDialog(comment, assignment, criteria, setup) {
  const [text, criterion, kind] = /** @type {const} */ (["text", "criterion", "kind"]).map((name) =>
    typed(`dialog-${name}`, comment?.[name] ?? ""),
  );
  const canUpdate = comment && comment.used_here > 0 && text !== comment.text;
  const updates = typed("dialog-update", true);
  const submit = () =>
    comment
      ? change(
          "dialog",
          "PATCH",
          `comments/${comment.id}`,
          { text, criterion, kind, update_in: canUpdate && updates ? assignment : undefined },
          closeDialog,
        )
      : change("dialog", "POST", "comments", { text, criterion, kind }, closeDialog);
  return dialog(
    { heading: say(comment ? "edit_comment" : "new_comment"), action: say("save"), submit: () => text.trim() && submit() },
    field("dialog-text", say("comment_text"), { value: comment?.text ?? "", rows: 3, maxlength: COMMENT_CHARS }),
    h(
      "div",
      { class: "pair" },
      choice("dialog-criterion", say("criterion"), [["", say("no_criterion")], ...optionsOf(criteria)], criterion),
      choice(
        "dialog-kind",
        say("mark_kind"),
        setup.mark_kinds.map((option) => [option, say(`kind_${option}`)]),
        kind || "comment",
      ),
    ),
    canUpdate && checkbox(say("update_uses", { count: comment.used_here }), updates, (isOn) => setTyped("dialog-update", isOn)),
  );
}
