// The pretrained encoder: offered once, downloaded only if she says so, and switched in the settings.

import { h } from "../dom.js";
import { change } from "../sync.js";
import { say } from "../words.js";
import { button, card, inRow, messages, note, working } from "./parts.js";

/** @param {string} label @param {boolean} wanted */
const answer = (label, wanted) => button(say(label), () => change("encoder", "POST", "encoder", { wanted }), { key: label });

/** @param {Setup["encoder"]} encoder */
function content({ state, name, megabytes, share, text }) {
  const offer = note(say("encoder_note", { name, megabytes: Math.round(megabytes) }));
  const shown = {
    missing: () => note(text),
    offer: () => [offer, inRow(answer("encoder_get", true), answer("encoder_decline", false))],
    off: () => [offer, inRow(answer("encoder_use", true))],
    downloading: () => [working(say("encoder_downloading"), { done: share, total: 1 }), inRow(answer("cancel", false))],
    on: () => [note(say("encoder_on", { name })), inRow(answer("encoder_stop", false))],
    failed: () => [
      h("p", { class: "notice error", role: "alert" }, text),
      inRow(answer("try_again", true), answer("encoder_decline", false)),
    ],
  }[state];
  return shown && card("encoder", say("encoder"), shown(), messages("encoder"));
}

/** @param {Setup} setup */
export const encoderSettings = ({ encoder }) => content(encoder);

/** Beside the class, only while it needs her. @param {Setup} setup */
export const encoderOffer = ({ encoder }) => ["offer", "downloading", "failed"].includes(encoder.state) && content(encoder);
