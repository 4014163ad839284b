// What the first release's page left in the browser: grades under a hash of each essay, and the class of an open tab.

import { request } from "./server.js";
import { forget, keep, namesOn, recall, withStorage } from "./storage.js";
import { say } from "./words.js";

const CLASS = "class.1";
const GRADE = "grade.1.";
const CLASS_TAKEN = "class.taken";

/** The key has two 32-bit FNV-1a hashes with different starts. @param {string} id @param {string} text */
function storedGrade(id, text) {
  const hashes = [0x811c9dc5, 0x050c5d1f];
  for (const char of `${id}\n${text}`) {
    hashes.forEach((hash, at) => (hashes[at] = Math.imul(hash ^ (char.codePointAt(0) ?? 0), 0x01000193) >>> 0));
  }
  return withStorage(() => localStorage.getItem(`betyg.${GRADE}${hashes.join("-")}`)) ?? "";
}

export const hasReleasedGrades = () => namesOn("localStorage", GRADE).length > 0;

/** That page named an essay by a cell of its row, or by some tail of its file's path, with or without ending. @param {ReleasedEssay} essay */
function idsOf({ name, files, other_ids }) {
  const tails = files.flatMap((file) => file.split("/").map((_, at, parts) => parts.slice(at).join("/")));
  const ids = [name, ...other_ids, ...tails, ...tails.map((tail) => tail.replace(/\.[^./]*$/, ""))];
  return new Set(ids.flatMap((id) => [id, `${id} (2)`]));
}

/** @param {ReleasedEssay} essay */
export function releasedGrade(essay) {
  const texts = [...new Set([essay.text, `${essay.text}\n`, essay.text.trim()])];
  return [...idsOf(essay)].flatMap((id) => texts.map((text) => storedGrade(id, text))).find(Boolean) ?? "";
}

/** Makes an assignment of the class that was open in this tab. A temporary workspace only gets a copy. @param {boolean} isTemporary */
export async function takeReleasedClass(isTemporary) {
  /** @type {{ task?: string, essays?: { id: string, text: string }[] } | null} */
  const kept = recall("sessionStorage", CLASS);
  if (!kept?.essays?.length || (isTemporary && recall("sessionStorage", CLASS_TAKEN))) return;
  const { id } = await request("POST", "assignments", { name: say("released_class"), task: kept.task ?? "" });
  const texts = kept.essays.map(({ id: name, text }) => ({ name, text, grade: storedGrade(name, text) }));
  /** @type {Preview} */
  const { upload, rows } = await request("POST", `assignments/${id}/preview-texts`, { texts });
  // Each row of that page was an essay of its own, however alike their names are.
  const choices = Object.fromEntries(
    rows.filter(({ action }) => action !== "add").map(({ row }) => [row, { pupil: "", skip: false }]),
  );
  await request("POST", `uploads/${upload}/confirm`, { choices });
  if (isTemporary) keep("sessionStorage", CLASS_TAKEN, true);
  else forget("sessionStorage", CLASS);
}

export const hasReleasedClass = () => recall("sessionStorage", CLASS) !== null;
