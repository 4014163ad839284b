// The scales that she can choose among.

import { say } from "../words.js";

export const OTHER_SCALE = "other";
const SCALES = [
  "F; E; D; C; B; A",
  "1; 2; 3; 4; 5; 6; 7; 8; 9; 10",
  "IG; G; VG; MVG",
  "U; G; VG",
  "U; G",
  "1; 2; 3; 4; 5",
  "A1; A2; B1; B2; C1; C2",
];

/** As the server reads it. @param {string[]} grades */
export const scaleText = (grades) => grades.join("; ");

/** The scale that a new assignment starts with. @param {Setup} setup @param {string} prompt */
export function firstScale({ model }, prompt = "") {
  const grades = model?.scales[prompt] ?? Object.values(model?.scales ?? {})[0];
  return grades ? scaleText(grades) : SCALES[0];
}

/** @param {Setup} setup */
export function scaleOptions({ model }) {
  const scales = new Set([...Object.values(model?.scales ?? {}).map(scaleText), ...SCALES]);
  const named = (/** @type {string[]} */ grades) => (grades.length > 4 ? `${grades[0]}–${grades.at(-1)}` : grades.join(", "));
  return [...[...scales].map((scale) => [scale, named(scale.split("; "))]), [OTHER_SCALE, say("other_scale")]];
}

/** @param {Setup} setup */
export const promptsOf = ({ model }) => Object.keys(model?.scales ?? {}).filter(Boolean);
