// Every change to an assignment or one of its essays, newest first, each with its undo.

import { h } from "../dom.js";
import { linkTo } from "../routes.js";
import { withQuery } from "../server.js";
import { state } from "../state.js";
import { fetched, undo } from "../sync.js";
import { dateAndTime, dotted, say, spoken } from "../words.js";
import { backLink, buttonFor, card, lines, link, loading, note, stack } from "./parts.js";

const CHANGES_A_PAGE = 50;
const ALL = "all";

/** The route has an essay or `all`, and then the change that the list begins before. @param {OpenAssignment} assignment */
export function historyView({ about, rows }) {
  const [essay = ALL, before] = state.route.ids;
  const row = rows.find(({ id }) => id === essay);
  /** @type {(Change & { was?: string })[] | undefined} */
  const changes = fetched(withQuery("changes", { assignment: about.id, ...(row && { essay }), ...(before && { before }) }));
  const line = (/** @type {Change & { was?: string }} */ { id, time, text, undone, was }) => ({
    key: String(id),
    text: [
      spoken(text),
      was && h("span", { class: "note comment block" }, say("text_before", { text: was })),
      h("span", { class: "note block" }, dotted(dateAndTime(time), undone && say("undone"))),
    ],
    actions: !undone && buttonFor(say("undo"), spoken(text), () => undo("undo", id)),
  });
  return stack(
    row ? backLink(linkTo(about.id, "essay", row.id), row.name) : backLink(linkTo(about.id), say("page_views.essays")),
    card(
      "history",
      say("page_views.history"),
      changes ? lines(changes.map(line)) || note(say("no_changes")) : loading(),
      changes?.length === CHANGES_A_PAGE &&
        link(linkTo(about.id, "history", essay, String(changes[changes.length - 1].id)), say("older_changes")),
    ),
  );
}
