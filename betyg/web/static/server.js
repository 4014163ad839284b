// Requests to the workspace, and the key that they carry.

import { withStorage } from "./storage.js";
import { inEachLanguage } from "./words.js";

const OWN_KEY = "betyg.key";
const VISITOR_KEY = "betyg.visit";
/** Browsers refuse to keep a larger request alive. */
const KEEPALIVE_CHARS = 15_000;
let session = { key: "", temporary: false };

/** What stopped a request, in each language. */
export class Refusal extends Error {
  /** @param {{ messages: Words, code: string, values?: Record<string, any> }} answer */
  constructor({ messages, code, values = {} }) {
    super(code);
    this.messages = messages;
    this.code = code;
    this.values = values;
  }
}

/** @param {string} code @param {Record<string, unknown>} [values] */
export const refusal = (code, values) => new Refusal({ code, messages: inEachLanguage(`error_${code}`, values) });

/** @param {string} method @param {string} path @param {unknown} [body] */
async function send(method, path, body) {
  const isFile = body instanceof FormData || body instanceof Blob;
  const content = isFile || body === undefined ? body : JSON.stringify(body);
  const isJson = typeof content === "string";
  const headers = { "X-Betyg-Token": session.key, ...(isJson && { "Content-Type": "application/json" }) };
  // A small change then gets through even if she closes the tab.
  const keepalive = isJson && method !== "POST" && content.length < KEEPALIVE_CHARS;
  const response = await fetch(path, { method, headers, body: content, keepalive }).catch(() => null);
  if (response?.ok) return response;
  if (!response || [502, 503, 504].includes(response.status)) throw refusal("offline");
  if (response.status === 403) throw refusal("session_ended");
  const answer = await response.json().catch(() => ({}));
  throw answer.messages ? new Refusal(answer) : refusal(response.status === 413 ? "too_large" : "unexpected");
}

const cutOff = () => Promise.reject(refusal("offline"));

/** @param {string} method @param {string} path @param {unknown} [body] */
export const request = async (method, path, body) => (await send(method, `workspace/${path}`, body)).json().catch(cutOff);

/** @param {string} path */
export const fetchFile = async (path) => (await send("GET", `workspace/${path}`)).blob().catch(cutOff);

/** @param {string} path @param {Record<string, string>} query */
export const withQuery = (path, query) => `${path}?${new URLSearchParams(query)}`;

/** Trades the link's token, or a key from before, for a key. @param {string} [token] */
export async function enter(token) {
  const kept = withStorage(() => [localStorage.getItem(OWN_KEY), sessionStorage.getItem(VISITOR_KEY)]) ?? [];
  const answer = await send("POST", "session", { keys: [token, ...kept].filter(Boolean) });
  session = await answer.json().catch(cutOff);
  useKey(session.key);
}

/** A visitor's key is kept only in this tab. @param {string} key */
export function useKey(key) {
  session.key = key;
  withStorage(() => (session.temporary ? sessionStorage.setItem(VISITOR_KEY, key) : localStorage.setItem(OWN_KEY, key)));
}

/** Where to keep what belongs to this workspace. A temporary one leaves nothing behind the tab. */
export const shelf = () => (session.temporary ? "sessionStorage" : "localStorage");

/** @param {Blob} blob @param {string} name */
export function saveFile(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Returns the file's name. @param {string} path */
export async function download(path) {
  const response = await send("GET", `workspace/${path}`);
  const name = decodeURIComponent(response.headers.get("Content-Disposition")?.split("''")[1] ?? "betyg");
  saveFile(await response.blob().catch(cutOff), name);
  return name;
}
