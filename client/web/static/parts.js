// Patches the HTML that the host sends into the page.
import { all, closest } from "./dom.js";
import { foresee, foreseenCells } from "./forecast.js";
import { SLOP } from "./gestures.js";
import { showDraft } from "./store.js";

/** @type {Map<string, string[]>} Each part's pieces, by the id of the element that holds it. */
const parts = new Map();
/** @type {Set<Element | null>} The slots that show something ahead of the host. */
let ahead = new Set();
const SET_HERE = ["style", "open", "data-pressed", "data-sheet", "data-tall", "aria-disabled"];

/** The body's classes, in place of :has(), which goes stale in Safari 16. */
const STATES = {
  "has-invite": "#over > .invite",
  "has-join": "#stage > .join",
  "has-flagging": ".flagging",
  "has-study": ".study",
  "has-review": ".review",
  "has-times": ".times",
  "has-ending": ".ending",
  "has-graph": ".graph",
};

/** @param {string} id */
export const htmlOf = (id) => parts.get(id)?.join("") ?? "";

/** @param {Record<string, Change>} changes */
export function patch(changes) {
  for (const [id, change] of Object.entries(changes)) {
    const isWhole = typeof change === "string" || Array.isArray(change);
    parts.set(id, isWhole ? [change].flat() : Object.assign(parts.get(id) ?? [], change));
  }
  for (const id of Object.keys(changes)) fill(document.getElementById(id));
  for (const [name, selector] of Object.entries(STATES)) {
    document.body.classList.toggle(name, document.querySelector(selector) !== null);
  }
  const before = picked;
  picked = document.querySelector("i.picked");
  if (picked !== before) queueMicrotask(showPicked);
}

/** Shows the unanswered gestures, and puts back what the host has not confirmed. */
export function showAhead() {
  const before = ahead;
  const cells = foreseenCells().map((number) => document.querySelector(`[data-cell="${number}"]`));
  ahead = new Set(cells.map((cell) => closest(cell, "[data-part]")));
  new Set([...before, ...ahead]).forEach(fill);
}

let zoomedSize = "";

/** A zoom is kept only for a field of the same size. @param {string} size */
function keepZoomFor(size) {
  if (size !== zoomedSize) document.documentElement.style.removeProperty("--zoom");
  zoomedSize = size;
}

/** Tells a board its room. Safari 15 has no container units. @param {Element} element */
function measure(element) {
  const { style, clientWidth, clientHeight } = /** @type {HTMLElement} */ (element);
  style.cssText = `--w:${clientWidth}px;--h:${clientHeight}px`;
  element.toggleAttribute("data-tall", clientHeight > clientWidth);
  showPicked(); // a review's panel grows as its marks come in
}

/** @type {Element | null} The cell that a review describes. */
let picked = null;
const showPicked = () => picked?.scrollIntoView({ block: "nearest", inline: "nearest" });
const rooms = new ResizeObserver((resized) => resized.forEach(({ target }) => measure(target)));

/** @param {Element | null} slot */
function fill(slot) {
  if (!slot || isBeingRead(slot)) return;
  const template = document.createElement("template");
  template.innerHTML = htmlOf(slot.id).trim();
  foresee(template.content);
  morph(slot, template.content);
}

/** New lines of chat wait while someone has scrolled back. @param {Element} slot */
const isBeingRead = (slot) => slot.id === "chat" && slot.scrollTop < -SLOP;
addEventListener("scroll", (event) => closest(event.target, "#chat") && fill(closest(event.target, "#chat")), true);

/**
 * Keeps the nodes that are there, and with them focus, typing, scrolling and transitions.
 * @param {Element} parent @param {ParentNode} wanted
 */
function morph(parent, wanted) {
  const idOf = (/** @type {Node} */ node) => (node instanceof Element ? node.id : "");
  const kindOf = (/** @type {Node} */ node) =>
    node instanceof Element && node.hasAttribute("data-room") ? "room" : node.nodeName;
  const ids = new Set([...wanted.children].map(idOf));
  for (const child of [...parent.children]) if (child.id && !ids.has(child.id)) child.remove();
  let next = parent.firstChild;
  for (const want of [...wanted.childNodes]) {
    const id = idOf(want);
    let node = id ? [...parent.children].find((child) => child.id === id) : next;
    if (!node || idOf(node) !== id || kindOf(node) !== kindOf(want)) node = want;
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    if (!(node instanceof Element && want instanceof Element)) node.nodeValue = want.nodeValue;
    else if (node === want) [node, ...all("*", node)].forEach(prepare);
    else if (!node.isEqualNode(want)) update(node, want);
  }
  while (next) {
    const spare = next;
    next = next.nextSibling;
    spare.remove();
  }
}

/** @param {Element} element @param {Element} want */
function update(element, want) {
  for (const name of element.getAttributeNames()) {
    if (!want.hasAttribute(name) && !SET_HERE.includes(name)) element.removeAttribute(name);
  }
  for (const { name, value } of want.attributes) {
    if (element.getAttribute(name) === value) continue;
    element.setAttribute(name, value);
    apply(element, name);
  }
  if (!want.hasAttribute("data-part")) morph(element, want);
}

/** @param {Element} element One that is new to the page. */
function prepare(element) {
  if (element.hasAttribute("data-room")) {
    queueMicrotask(() => measure(element));
    rooms.observe(element);
  }
  if (element.hasAttribute("data-part")) fill(element);
  for (const name of element.getAttributeNames()) apply(element, name);
  if (element instanceof HTMLFormElement && element.dataset.do) showDraft(element);
  if (element instanceof HTMLDialogElement) element.showModal();
}

/** Carries out an attribute that does nothing by itself. @param {Element} element @param {string} name */
function apply(element, name) {
  if (!(element instanceof HTMLElement)) return;
  const value = element.getAttribute(name) ?? "";
  // The page's security policy forbids style attributes.
  if (name === "data-style") element.style.cssText = value;
  if (name === "value" && element instanceof HTMLInputElement) element.value = value;
  if (name === "data-focus") element.focus({ preventScroll: true });
  if (name === "data-once" && !localStorage.getItem(value)) {
    localStorage.setItem(value, "seen");
    queueMicrotask(() => element.click());
  }
  if (name === "data-pans") keepZoomFor(value);
  if (name === "data-centre") {
    const cell = () => element.querySelector(`[data-cell="${value}"]`);
    queueMicrotask(() => cell()?.scrollIntoView({ block: "center", inline: "center" }));
  }
}
