// The pages of a photographed or scanned essay.

import { h } from "../dom.js";
import { fetchFile } from "../server.js";
import { fetched } from "../sync.js";
import { say } from "../words.js";
import { preference } from "./fields.js";
import { loading } from "./parts.js";

/** An address with the picture in it, which is freed with the view. @param {string} path */
async function dataAddress(path) {
  const reader = new FileReader();
  reader.readAsDataURL(await fetchFile(path));
  return new Promise((resolve) => reader.addEventListener("load", () => resolve(reader.result)));
}

/** @param {OpenEssay} essay @param {Preferences} preferences */
export function pictures({ draft, pictures: count }, { hide_names }) {
  if (!count) return null;
  if (hide_names) return h("div", { class: "notice" }, say("pictures_hidden"), preference("hide_names"));
  const picture = (/** @type {number} */ page) => {
    const src = fetched(`drafts/${draft}/pictures/${page}`, dataAddress, true);
    return src ? h("img", { src, key: page, alt: say("picture", { page: page + 1, count }) }) : page === 0 && loading();
  };
  return h("div", { class: "pictures", key: draft }, [...Array(count).keys()].map(picture));
}
