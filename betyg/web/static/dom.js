// A view is a function from the state to a tree made with `h`. `patch` changes the page to match the tree,
// and reuses its elements, so that focus, selection and scrolling stay.
// Users' text only ever becomes text nodes and attribute values, never markup.

/** @typedef {Record<string, any>} Props */
/** @typedef {{ tag: string, props: Props, children: (Tree | string)[] }} Tree */

/**
 * Besides attributes, `props` may have `on<event>` handlers, `value`, `checked`, `vars` (CSS variables),
 * `key` (an element is reused only for the same key) and `mounted` (called once, with the new element).
 * @param {string} tag @param {Props} props @param {...unknown} children
 * @returns {Tree}
 */
export function h(tag, props, ...children) {
  // What isn't shown becomes an empty text, so that its siblings keep their places.
  const nodes = children.flat(Infinity).map((child) => (isTree(child) ? child : String(child === 0 ? 0 : child || "")));
  return { tag, props, children: nodes };
}

/** @param {unknown} node @returns {node is Tree} */
const isTree = (node) => typeof node === "object" && node !== null && "tag" in node;

/** @type {WeakMap<Node, { identity: string, props: Props }>} */
const drawnFrom = new WeakMap();

/** @param {HTMLElement} root @param {Tree} tree */
export function patch(root, tree) {
  /** @type {(() => void)[]} */
  const mounted = [];
  patchChildren(root, tree.children, mounted);
  for (const call of mounted) call();
}

/** @param {Tree | string} node @param {number} position */
function identityOf(node, position) {
  if (!isTree(node)) return `:${position}`;
  return `${node.tag}:${node.props.key === undefined ? position : `key:${node.props.key}`}`;
}

/** @param {Element} parent @param {(Tree | string)[]} nodes @param {(() => void)[]} mounted */
function patchChildren(parent, nodes, mounted) {
  const old = new Map([...parent.childNodes].map((child) => [drawnFrom.get(child)?.identity ?? child, child]));
  const children = nodes.map((node, position) => {
    const identity = identityOf(node, position);
    const child = old.get(identity) ?? create(node, mounted);
    old.delete(identity);
    if (isTree(node)) patchElement(/** @type {HTMLElement} */ (child), node, mounted);
    else if (child.nodeValue !== node) child.nodeValue = node;
    drawnFrom.set(child, { identity, props: isTree(node) ? node.props : {} });
    return child;
  });
  for (const child of old.values()) child.remove();
  let cursor = parent.firstChild;
  for (const child of children) {
    if (child === cursor) cursor = child.nextSibling;
    else parent.insertBefore(child, cursor);
  }
}

/** @param {Tree | string} node @param {(() => void)[]} mounted */
function create(node, mounted) {
  if (!isTree(node)) return document.createTextNode("");
  const element = document.createElement(node.tag);
  if (node.props.mounted) mounted.push(() => node.props.mounted(element));
  return element;
}

/** @param {HTMLElement} element @param {Tree} tree @param {(() => void)[]} mounted */
function patchElement(element, { props, children }, mounted) {
  const before = drawnFrom.get(element)?.props ?? {};
  patchChildren(element, children, mounted);
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name === "key" || name === "mounted") continue;
    if (name === "value" && element.matches("input, textarea, select"))
      setValue(/** @type {HTMLInputElement} */ (element), value ?? "");
    else if (name === "checked") Object.assign(element, { checked: Boolean(value) });
    else if (name === "vars")
      for (const [key, amount] of Object.entries(value ?? {})) element.style.setProperty(`--${key}`, amount);
    // A handler that happened to return false would cancel its event.
    else if (name.startsWith("on"))
      Object.assign(element, { [name]: value ? (/** @type {Event} */ event) => void value(event) : null });
    else if (value !== before[name]) setAttribute(element, name, value);
  }
}

/** @param {HTMLInputElement} element @param {unknown} value */
function setValue(element, value) {
  // The server trims names. That must not take away the space that she has just typed.
  const isTyping =
    element === document.activeElement && element.matches("input") && value !== "" && element.value.trim() === value;
  if (element.value !== String(value) && !isTyping) element.value = String(value);
}

/** @param {Element} element @param {string} name @param {unknown} value */
function setAttribute(element, name, value) {
  const isAria = name.startsWith("aria-");
  if (value == null || (value === false && !isAria)) element.removeAttribute(name);
  else element.setAttribute(name, value === true && !isAria ? "" : String(value));
}

/**
 * Runs `draw`. If that takes away the element in focus, the nearest section that is left gets the focus.
 * @param {() => void} draw
 */
export function keepingFocus(draw) {
  const chain = [];
  for (let element = document.activeElement; element && element !== document.body; element = element.parentElement)
    chain.push(element);
  draw();
  if (!chain.length || document.activeElement !== document.body) return;
  for (const element of chain) {
    if (element.isConnected && element instanceof HTMLElement) element.focus({ preventScroll: true });
    if (document.activeElement === element) return;
  }
  document.querySelector("h1")?.focus({ preventScroll: true });
}

/** The names of an element's classes, from those that apply. @param {...unknown} names */
export const classes = (...names) => names.filter(Boolean).join(" ") || null;

/** @param {Event} event */
export const targetOf = (event) => /** @type {HTMLInputElement} */ (event.target);
