// The board under a finger, a mouse and a keyboard.
import { followsClick, pressed, showPressed, showSheet } from "./buttons.js";
import { all, closest } from "./dom.js";
import { boardTakes, told } from "./forecast.js";
import { LONG_PRESS, Recogniser } from "./gestures.js";
import { send } from "./link.js";
import { showAhead } from "./parts.js";

const LARGEST_CELL = 80;

/** @param {number} cell */
const elementOf = (cell) => /** @type {HTMLElement | undefined} */ (all(`[data-cell="${cell}"]`)[0]);
export const isSheetOpen = () => all(".table").some((table) => table.dataset.sheet);

/** Sends a gesture, and shows at once what it will do. @param {string} gesture @param {number} cell */
function touch(gesture, cell) {
  if (!boardTakes(gesture)) return;
  const [input, element] = [send(gesture, String(cell)), elementOf(cell)];
  const isForeseen = told.forecast.states || told.forecast.swaps?.[gesture];
  if (element && !isForeseen) showPressed(element, input);
  showAhead();
}

/** @param {Gesture} gesture */
function carryOut(gesture) {
  if (gesture.name === "zoom") return zoom(gesture.scale, gesture.x, gesture.y);
  const cell = elementOf(gesture.cell);
  const piece = cell && all("[data-drag]", cell)[0];
  switch (gesture.name) {
    case "press":
      return cell?.setAttribute("data-pressed", "");
    case "release":
      if (cell && ![...pressed.values()].includes(cell)) cell.removeAttribute("data-pressed");
      return piece?.style.removeProperty("translate");
    case "carry":
      return piece?.style.setProperty("translate", `${gesture.x}px ${gesture.y}px`);
    case "drop":
      // A piece that was carried there must not glide there as well.
      cell?.style.setProperty("--glide", "0s");
      setTimeout(() => cell?.style.removeProperty("--glide"), 2000);
      return touch("tap", gesture.cell);
    case "hold":
      navigator.vibrate?.(15);
  }
  touch(gesture.name, gesture.cell);
}

/** The point between the fingers stays where it is. @param {number} scale @param {number} x @param {number} y */
function zoom(scale, x, y) {
  const field = closest(document.elementFromPoint(x, y), "[data-pans]");
  if (!field) return;
  const [cell] = all("[data-cell]", field);
  const size = cell.getBoundingClientRect().width;
  const { left, top } = field.getBoundingClientRect();
  const [across, down] = [(field.scrollLeft + x - left) / size, (field.scrollTop + y - top) / size];
  const { style } = document.documentElement;
  const asked = Math.max(size, parseFloat(style.getPropertyValue("--zoom")) || 0);
  style.setProperty("--zoom", `${Math.min(LARGEST_CELL, asked * scale)}px`);
  const grown = cell.getBoundingClientRect().width;
  field.scrollTo(across * grown - (x - left), down * grown - (y - top));
}

export const recogniser = new Recogniser(carryOut);

/** @param {PointerEvent} event @param {EventTarget | null} under @returns {Pointer} */
function pointerOf(event, under) {
  const cell = closest(under, "[data-cell]");
  return {
    id: event.pointerId,
    isTouch: event.pointerType !== "mouse",
    x: event.x,
    y: event.y,
    time: event.timeStamp,
    buttons: event.buttons,
    ctrl: event.ctrlKey,
    cell: cell && Number(cell.dataset.cell),
    drags: Boolean(cell?.querySelector("[data-drag]")),
    holds: Boolean(closest(cell, "[data-pans]")),
  };
}

addEventListener("pointerdown", (event) => {
  // Any finger on the board counts, since it may be half of a pinch.
  if (!closest(event.target, "#board") || followsClick(event)) return;
  // The first finger of a touch means that no other is down, whatever events were lost.
  if (event.isPrimary) for (const id of [...recogniser.presses.keys()]) recogniser.cancel(id);
  recogniser.down(pointerOf(event, event.target));
  setTimeout(() => recogniser.tick(event.timeStamp + LONG_PRESS + 1), LONG_PRESS);
});
addEventListener("pointermove", (event) => recogniser.move(pointerOf(event, null)));
addEventListener("pointerup", (event) => recogniser.up(pointerOf(event, document.elementFromPoint(event.x, event.y))));
addEventListener("pointercancel", (event) => recogniser.cancel(event.pointerId));

// Only a scroll that a finger began can be a flick. The page's own are over at once.
let pannedAt = -Infinity;
addEventListener("pointercancel", (event) => (pannedAt = event.timeStamp));
addEventListener("touchmove", (event) => (pannedAt = event.timeStamp), { passive: true });
addEventListener(
  "scroll",
  (event) => {
    if (!closest(event.target, "[data-pans]") || event.timeStamp - pannedAt > LONG_PRESS) return;
    pannedAt = event.timeStamp;
    recogniser.scrolled(event.timeStamp);
  },
  true,
);

// The click that would follow a touch delays the answer, and two of them zoom an iPhone.
for (const kind of ["contextmenu", "mousedown", "touchend"]) {
  addEventListener(kind, (event) => {
    if (event.cancelable && closest(event.target, "[data-cell]")) event.preventDefault();
  });
}

// With two fingers down the browser must not pan, or it would take them both from the pinch.
// Nor may it take a piece's quick drag for a flick, which the next tap on a button would only stop.
addEventListener(
  "touchmove",
  (event) => {
    const kept = event.touches.length > 1 ? "[data-pans], .squares" : ".squares";
    if (event.cancelable && closest(event.target, kept)) event.preventDefault();
  },
  { passive: false },
);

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
  if (event.key === "Escape" && !document.querySelector("dialog")) {
    if (isSheetOpen()) showSheet("");
    else touch("escape", 0);
  }
  const typing = closest(event.target, "input, select, dialog, #help");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const cell = closest(event.target, "[data-cell]");
  const [arrow, gesture, cells] = [ARROWS[event.key], GESTURE_KEYS[event.key], all("[data-cell]")];
  const [step] = all(`#do-${{ ArrowLeft: "previous", ArrowRight: "next" }[event.key]}`);
  if (step) step.click();
  else if (arrow && cells.length) (cell ? neighbour(cell, arrow) : cells[cells.length >> 1])?.focus();
  else if (gesture && cell) touch(gesture, Number(cell.dataset.cell));
  else return;
  event.preventDefault();
});
