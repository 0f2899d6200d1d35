// Buttons, forms, and the sheets that open over a table.
import { all, closest } from "./dom.js";
import { inView } from "./forecast.js";
import { SLOP } from "./gestures.js";
import { connect, send } from "./link.js";
import { keepName, save, showDraft, tab, wellFormed } from "./store.js";

const MOMENT = 400;

/** @type {Map<number, Element>} What shows as pressed, by the input that it waits for. */
export const pressed = new Map();

/** @param {Element} source @param {number} input */
export function showPressed(source, input) {
  if (!input) return;
  pressed.set(input, source);
  source.toggleAttribute("data-pressed", true);
}

/** Opens the chat or the help over a table, or with no id closes it. @param {string} id */
export function showSheet(id) {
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
export const placedButtons = () =>
  all(BUTTONS, document.querySelector("dialog") ?? document).map((button) => ({
    button,
    action: meaning(button)[0],
    box: button.getBoundingClientRect(),
  }));

/**
 * A button that has just taken another's place ignores presses for a moment.
 * @param {ReturnType<typeof placedButtons>} before
 */
export function settle(before) {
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
  began = isReady ? { button, sends: meaning(button), seen: inView(), x: event.x, y: event.y } : null;
});

/** @type {MouseEvent | null} */
let lastClick = null;

/** Whether it is the second half of a double tap on a button. @param {PointerEvent} event */
export const followsClick = (event) =>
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
    if (button) showPressed(button, send(...meaning(button)));
  } else if (began) {
    const stayed = Math.hypot(event.x - began.x, event.y - began.y) < 2 * SLOP;
    if (stayed || button === began.button) showPressed(began.button, send(...began.sends, began.seen));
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

/** @param {string} action @param {string} text */
export function giveBack(action, text) {
  tab.drafts[action] = `${text} ${tab.drafts[action] ?? ""}`.trim();
  save();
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
    if (!send(form.dataset.do, text)) giveBack(form.dataset.do, text);
    document.getElementById("chat")?.scrollTo(0, 0);
    return;
  }
  Object.assign(tab, Object.fromEntries(new FormData(form)));
  keepName(wellFormed(tab.name.trim()));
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
