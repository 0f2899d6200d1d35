// Patches in the HTML that the host sends, reports what the user does, and reconnects.
// It knows no rule of any game. The messages are those of messages.py.
/// <reference path="types.d.ts" />

const SILENCE = 5000;
const RETRY_AFTER = [50, 200, 500, 1000];
const LONG_PRESS = 320;
const SLOP = 10;
const MOMENT = 400;
const MOST_UNACKNOWLEDGED = 200;

/** What a reload must not lose. */
const tab = {
  name: localStorage.getItem("name") ?? "",
  password: "",
  terminal: /** @type {number | null} */ (null),
  number: 0,
  memo: /** @type {unknown} */ (null),
  drafts: /** @type {Record<string, string>} What is in each box, by its action. */ ({}),
  unacknowledged: /** @type {Input[]} */ ([]),
};
Object.assign(tab, JSON.parse(sessionStorage.getItem("tab") ?? "{}"));
const save = () => sessionStorage.setItem("tab", JSON.stringify(tab));

function secret() {
  const made = crypto.getRandomValues(new Uint32Array(8)).join("-");
  localStorage.setItem("secret", localStorage.getItem("secret") ?? made);
  return localStorage.getItem("secret");
}

/** The host cannot read half of a surrogate pair. @param {string} text */
const wellFormed = (text) => text.replace(/\p{Surrogate}/gu, "\ufffd");

/** @param {EventTarget | null} from @param {string} selector */
const closest = (from, selector) =>
  /** @type {HTMLElement | null} */ (from instanceof Element ? from.closest(selector) : null);
/** @param {string} selector @param {ParentNode} root */
const all = (selector, root = document) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

// Drawing

/** @type {Map<string, string>} */
const parts = new Map();
const SET_HERE = ["style", "open", "data-pressed", "data-sheet", "data-tall", "aria-disabled"];

/** The body's classes, in place of :has(), which goes stale in Safari 16. */
const STATES = {
  "has-invite": "#over > .invite",
  "has-join": "#stage > .join",
  "has-flagging": ".flagging",
  "has-study": ".study",
  "has-review": ".review",
  "has-graph": ".graph",
};

/** Tells a board its room. Safari 15 has no container units. @param {Element} element */
function measure(element) {
  const { style, clientWidth, clientHeight } = /** @type {HTMLElement} */ (element);
  style.cssText = `--w:${clientWidth}px;--h:${clientHeight}px`;
  element.toggleAttribute("data-tall", clientHeight > clientWidth);
}
const rooms = new ResizeObserver((resized) => resized.forEach(({ target }) => measure(target)));

/** @param {Element | null} slot */
function fill(slot) {
  const template = document.createElement("template");
  template.innerHTML = parts.get(slot?.id ?? "")?.trim() ?? "";
  if (slot) morph(slot, template.content);
}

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
  if (name === "data-centre") {
    const cell = () => element.querySelector(`[data-cell="${value}"]`);
    queueMicrotask(() => cell()?.scrollIntoView({ block: "center", inline: "center" }));
  }
}

// The link

/** @type {WebSocket | null} */
let socket = null;
let seen = ["", ""];
let [loaded, stopped, replacePath] = [true, false, true];
let [failures, timer, heardAt] = [0, 0, 0];
/** @type {Map<number, Element>} What shows as pressed, until its input is acknowledged. */
const pressed = new Map();

function connect() {
  hangUp();
  stopped = false;
  const link = (socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`));
  link.onopen = () => {
    const { name, password, terminal, memo } = tab;
    const place = { path: location.pathname, loaded, hidden: document.hidden };
    link.send(JSON.stringify({ secret: secret(), name, password, terminal, memo, ...place }));
    for (const input of tab.unacknowledged) link.send(JSON.stringify(input));
  };
  link.onmessage = (event) => receive(JSON.parse(event.data));
  link.onclose = retry;
  timer = setTimeout(retry, SILENCE);
}

function hangUp() {
  clearTimeout(timer);
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = null;
}

function retry() {
  hangUp();
  showOffline(true);
  timer = setTimeout(connect, RETRY_AFTER[Math.min(failures++, RETRY_AFTER.length - 1)]);
}

/** @param {boolean} offline */
function showOffline(offline) {
  for (const banner of all("#offline")) banner.hidden = !offline;
  const refused = offline && !heardAt && failures > 2 && location.protocol === "https:";
  for (const advice of all("#refused")) advice.hidden = !refused;
}

/** @param {Update} news */
function receive(news) {
  clearTimeout(timer);
  [timer, failures, heardAt] = [setTimeout(retry, SILENCE), 0, Date.now()];
  showOffline(false);
  if (!Object.keys(news).length) reportVisibility();
  const changed = Object.entries(news.final ? { dialog: "", ...news.parts } : (news.parts ?? {}));
  const hasButtons = changed.some(([id, html]) => /data-(do|go)/.test(html + parts.get(id)));
  const buttonsBefore = hasButtons ? placedButtons() : [];
  for (const [id, html] of changed) parts.set(id, html);
  for (const [id] of changed) fill(document.getElementById(id));
  for (const [name, selector] of Object.entries(STATES)) {
    document.body.classList.toggle(name, document.querySelector(selector) !== null);
  }
  if (hasButtons) settle(buttonsBefore);
  for (const [action, text] of news.unsent ?? []) giveBack(action, text);
  if (news.title) document.title = `${news.title} · linkcable`;
  if (news.path && news.path !== location.pathname) {
    history[replacePath ? "replaceState" : "pushState"](null, "", news.path);
  }
  if (news.path) loaded = replacePath = false;
  if (news.seen && news.seen[0] !== seen[0]) scrollTo(0, 0);
  seen = news.seen ?? seen;
  tab.terminal = news.terminal ?? tab.terminal;
  tab.number = Math.max(tab.number, news.floor ?? 0);
  tab.memo = news.memo ?? tab.memo;
  if (news.done !== undefined) acknowledge(news.done);
  if (news.bell) ring();
  if (news.file) download(...news.file);
  if (news.forget) {
    Object.assign(tab, { name: "", terminal: null, unacknowledged: [] });
    connect();
  }
  if (news.final) {
    hangUp();
    stopped = replacePath = true;
  }
}

/** @param {number} done */
function acknowledge(done) {
  tab.unacknowledged = tab.unacknowledged.filter(([number]) => number > done);
  for (const [number, element] of pressed) {
    if (number <= done && pressed.delete(number)) element.removeAttribute("data-pressed");
  }
  save();
}

/** @param {string} action @param {string | null} text @param {Element} [source] */
function send(action, text = null, source, onScreen = seen) {
  if (tab.unacknowledged.length >= MOST_UNACKNOWLEDGED) {
    if (text) giveBack(action, text);
    return;
  }
  /** @type {Input} */
  const input = [++tab.number, action, text && wellFormed(text), onScreen];
  tab.unacknowledged.push(input);
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(input));
  if (source) pressed.set(tab.number, source);
  source?.toggleAttribute("data-pressed", true);
  save();
}

/** @param {string} name @param {string} text */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {AudioContext | undefined} Safari lets it play only if a tap started it. */
let sound;
const unlock = () => (sound ??= new AudioContext()).resume().then(() => sound?.suspend());
for (const kind of ["click", "touchend"]) addEventListener(kind, unlock, { once: true });

function ring() {
  navigator.vibrate?.(150);
  if (!sound) return;
  sound.resume();
  const [tone, volume] = [new OscillatorNode(sound, { frequency: 660 }), new GainNode(sound)];
  volume.gain.setValueAtTime(0.2, sound.currentTime).setTargetAtTime(0, sound.currentTime, 0.1);
  tone.connect(volume).connect(sound.destination);
  tone.onended = () => sound?.suspend();
  tone.start();
  tone.stop(sound.currentTime + 0.6);
}

function reportVisibility() {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(!document.hidden));
}

// A phone drops a hidden tab's link, and often does not say so.
function wake() {
  const quiet = !socket || Date.now() - heardAt > SILENCE / 2;
  if (!stopped && !document.hidden && quiet) connect();
  else reportVisibility();
}
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pageshow", (event) => event.persisted && !stopped && connect());
addEventListener("popstate", () => {
  replacePath = true;
  send("go", location.pathname);
});

// Buttons and forms

/** Opens the chat or the help over a table, or with no id closes it. @param {string} id */
function showSheet(id) {
  for (const table of all(".table")) {
    const [opener] = all(`header [data-opens="${table.dataset.sheet}"]`);
    table.dataset.sheet = id;
    (document.getElementById(id) ?? opener)?.focus();
  }
}

const BUTTONS = "button[data-do], a[data-go]";

/** What a button would send. @param {HTMLElement} button @returns {[string, string | null]} */
const meaning = (button) =>
  button.dataset.do ? [button.dataset.do, button.dataset.text ?? null] : ["go", button.getAttribute("href")];

/** The buttons that a finger can reach, which under a dialog are only its own. */
const placedButtons = () =>
  all(BUTTONS, document.querySelector("dialog") ?? document).map((button) => ({
    button,
    action: meaning(button)[0],
    box: button.getBoundingClientRect(),
  }));

/**
 * A button that has just taken another's place ignores presses for a moment.
 * @param {ReturnType<typeof placedButtons>} before
 */
function settle(before) {
  for (const { button, action, box } of placedButtons()) {
    const covers = (/** @type {DOMRect} */ other) =>
      Math.min(box.right, other.right) - Math.max(box.left, other.left) > SLOP &&
      Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > SLOP;
    if (!before.some((each) => each.action !== action && covers(each.box))) continue;
    button.setAttribute("aria-disabled", "true");
    clearTimeout(settling.get(button));
    settling.set(button, setTimeout(() => button.removeAttribute("aria-disabled"), MOMENT));
  }
}
/** @type {WeakMap<Element, number>} */
const settling = new WeakMap();

/** @type {ButtonPress | null} What was under the finger when the latest press began. */
let began = null;
addEventListener("pointerdown", (event) => {
  const button = closest(event.target, BUTTONS);
  const isReady = button && !button.hasAttribute("aria-disabled");
  began = isReady ? { button, sends: meaning(button), seen, x: event.x, y: event.y } : null;
});

/** @type {MouseEvent | null} */
let lastClick = null;

/** Whether it is the second half of a double tap on a button. @param {PointerEvent} event */
const followsClick = (event) =>
  lastClick !== null &&
  event.timeStamp - lastClick.timeStamp < MOMENT &&
  Math.hypot(event.x - lastClick.x, event.y - lastClick.y) < 3 * SLOP;

/** @param {MouseEvent} event */
function pressButton(event) {
  const button = closest(event.target, BUTTONS);
  if (button instanceof HTMLAnchorElement && (event.ctrlKey || event.metaKey)) return;
  if (button) event.preventDefault();
  if (button && event.detail) lastClick = event;
  if (!event.detail) {
    // From the keyboard.
    if (button) send(...meaning(button), button);
  } else if (began) {
    const stayed = Math.hypot(event.x - began.x, event.y - began.y) < 2 * SLOP;
    if (stayed || button === began.button) send(...began.sends, began.button, began.seen);

  }
  began = null;
}

addEventListener("click", (event) => {
  const opener = closest(event.target, "[data-opens]");
  if (opener) showSheet(opener.dataset.opens ?? "");
  pressButton(event);
  if (event.target instanceof HTMLDialogElement && event.detail < 2) send("dismiss");
  const terminal = closest(event.target, "[data-terminal]")?.dataset.terminal;
  if (terminal) {
    tab.terminal = Number(terminal);
    connect();
  }
});

addEventListener("cancel", () => send("dismiss"), true);

/** What was typed in a box outlasts the box, and a reload. @param {HTMLElement} form */
function showDraft(form) {
  for (const input of form.querySelectorAll("input")) input.value = tab.drafts[form.dataset.do ?? ""] ?? "";
}

/** @param {string} action @param {string} text */
function giveBack(action, text) {
  tab.drafts[action] = `${text} ${tab.drafts[action] ?? ""}`.trim();
  all("form").filter((form) => form.dataset.do === action).forEach(showDraft);
}

addEventListener("input", (event) => {
  const action = closest(event.target, "form[data-do]:not([data-keep])")?.dataset.do;
  if (!action) return;
  tab.drafts[action] = /** @type {HTMLInputElement} */ (event.target).value;
  save();
});

addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.dataset.do) {
    const text = form.querySelector("input")?.value ?? "";
    delete tab.drafts[form.dataset.do];
    if (!("keep" in form.dataset)) form.reset();
    send(form.dataset.do, text);
    return;
  }
  Object.assign(tab, Object.fromEntries(new FormData(form)));
  localStorage.setItem("name", (tab.name = wellFormed(tab.name.trim())));
  connect();
});

for (const kind of ["input", "change"]) {
  addEventListener(kind, (event) => {
    const field = /** @type {HTMLInputElement} */ (closest(event.target, "[data-change]"));
    if (field && (field.type === "range") === (kind === "input")) {
      send(field.dataset.change ?? "", field.value);
    }
  });
}

// An iPhone moves a slider only by its thumb, and the one over a review's graph is unseen.
for (const kind of /** @type {const} */ (["pointerdown", "pointermove"])) {
  addEventListener(kind, (event) => {
    const slider = closest(event.target, ".graph")?.querySelector("input");
    if (!slider || (kind === "pointermove" && !event.buttons)) return;
    const [{ left, width }, before] = [slider.getBoundingClientRect(), slider.value];
    slider.valueAsNumber = Math.round(((event.x - left) / width) * Number(slider.max));
    if (slider.value !== before) send(slider.dataset.change ?? "", slider.value);
  });
}

// The board

/** @type {Map<number, Press>} By pointer, since two thumbs can be down at once. */
const presses = new Map();

/** @param {string} gesture @param {HTMLElement} cell */
const touch = (gesture, cell) => send(gesture, cell.dataset.cell, cell);

/** @param {number} pointer */
function release(pointer) {
  const press = presses.get(pointer);
  if (!press) return;
  presses.delete(pointer);
  clearTimeout(press.timer);
  // Any change to a tapped cell would start a frame, and its answer would wait for the next.
  if (![...pressed.values()].includes(press.cell)) press.cell.removeAttribute("data-pressed");
  press.piece?.style.removeProperty("translate");
}

addEventListener("pointerdown", (event) => {
  const cell = closest(event.target, "[data-cell]");
  if (!cell || followsClick(event)) return;
  if (event.button) return touch(event.button === 1 ? "middle" : "hold", cell);
  const hold = () => {
    release(event.pointerId);
    touch("hold", cell);
    navigator.vibrate?.(15);
  };
  const holds = event.pointerType !== "mouse" && closest(cell, "[data-pans]");
  const timer = holds ? setTimeout(hold, LONG_PRESS) : 0;
  const [piece = null] = all("[data-drag]", cell);
  presses.set(event.pointerId, { cell, x: event.x, y: event.y, piece, dragging: false, timer });
  cell.setAttribute("data-pressed", "");
});

addEventListener("pointermove", (event) => {
  const press = presses.get(event.pointerId);
  if (!press) return;
  const [x, y] = [event.x - press.x, event.y - press.y];
  if (!press.dragging && Math.hypot(x, y) < SLOP) return;
  if (press.piece) {
    if (!press.dragging) send("lift", press.cell.dataset.cell);
    press.dragging = true;
    press.piece.style.translate = `${x}px ${y}px`;
  } else if (event.pointerType !== "mouse") release(event.pointerId);
});

addEventListener("pointerup", (event) => {
  const press = presses.get(event.pointerId);
  if (!press) return;
  const moves = press.dragging || event.pointerType === "mouse";
  const under = moves ? closest(document.elementFromPoint(event.x, event.y), "[data-cell]") : press.cell;
  if (under && !(press.dragging && under === press.cell)) touch("tap", under);
  release(event.pointerId);
  if (under && press.dragging) {
    // A piece that was carried there must not glide there as well.
    under.style.setProperty("--glide", "0s");
    setTimeout(() => under.style.removeProperty("--glide"), 600);
  }
});

addEventListener("pointercancel", (event) => release(event.pointerId));
// The click that would follow a touch delays the answer, and two of them zoom an iPhone.
for (const kind of ["contextmenu", "mousedown", "touchend"]) {
  addEventListener(kind, (event) => {
    if (event.cancelable && closest(event.target, "[data-cell]")) event.preventDefault();
  });
}

let spread = 0;
addEventListener("touchstart", () => (spread = 0));
addEventListener("touchmove", (event) => {
  const field = closest(event.target, "[data-pans]");
  if (!field || event.touches.length !== 2) return;
  const [a, b] = event.touches;
  const before = spread;
  spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  const [cell] = all("[data-cell]", field);
  const size = cell.getBoundingClientRect().width;
  const { left, top } = field.getBoundingClientRect();
  const [x, y] = [(a.clientX + b.clientX) / 2 - left, (a.clientY + b.clientY) / 2 - top];
  const [across, down] = [(field.scrollLeft + x) / size, (field.scrollTop + y) / size];
  const wanted = Math.min(80, (size * spread) / (before || spread));
  document.documentElement.style.setProperty("--zoom", `${wanted}px`);
  const grown = cell.getBoundingClientRect().width;
  field.scrollTo(across * grown - x, down * grown - y);
});

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const GESTURE_KEYS = { " ": "tap", Enter: "tap", f: "hold" };

/** The nearest cell in a direction. @param {Element} from @param {[number, number]} direction */
function neighbour(from, [dx, dy]) {
  const start = from.getBoundingClientRect();
  let [best, least] = [/** @type {HTMLElement | null} */ (null), Infinity];
  for (const cell of all("[data-cell]")) {
    const box = cell.getBoundingClientRect();
    const [x, y] = [box.x - start.x, box.y - start.y];
    const ahead = x * dx + y * dy;
    const cost = ahead + 0.9 * Math.abs(x * dy + y * dx);
    if (ahead > start.width / 4 && cost < least) [best, least] = [cell, cost];
  }
  return best;
}

addEventListener("keydown", (event) => {
  if (event.key === "Escape") showSheet("");
  const typing = closest(event.target, "input, select, dialog, #help");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const cell = closest(event.target, "[data-cell]");
  const [arrow, gesture, cells] = [ARROWS[event.key], GESTURE_KEYS[event.key], all("[data-cell]")];
  const [step] = all(`#do-${{ ArrowLeft: "previous", ArrowRight: "next" }[event.key]}`);
  if (step) step.click();
  else if (arrow && cells.length) (cell ? neighbour(cell, arrow) : cells[cells.length >> 1])?.focus();
  else if (gesture && cell) touch(gesture, cell);
  else return;
  event.preventDefault();
});

if ("HTMLDialogElement" in window) {
  document.getElementById("unfit")?.remove();
  connect();
}
