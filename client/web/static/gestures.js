// Turns pointer events into gestures on a board's cells. It is handed the time, and touches no page.

/** Pixels that a finger can slip and still be tapping. */
export const SLOP = 10;
export const LONG_PRESS = 320;
/** A touch this soon after the field has scrolled only stops it. */
const STILL_FOR = 120;
/** Two thumbs take turns if the second lands at least LEAD after the first, which lifts within ROLL. */
const LEAD = 40;
const ROLL = 80;
const [LEFT, RIGHT, MIDDLE] = [1, 2, 4];

export class Recogniser {
  /** @param {(gesture: Gesture) => void} emit */
  constructor(emit) {
    this.emit = emit;
    /** @type {Map<number, Press>} By pointer. */
    this.presses = new Map();
    this.scrolledAt = -Infinity;
  }

  /** @param {Pointer} pointer */
  down(pointer) {
    this.cancel(pointer.id);
    const others = [...this.presses.values()];
    const isBrake = pointer.isTouch && pointer.time - this.scrolledAt < STILL_FOR;
    /** @type {Press} */
    const press = { start: pointer, last: pointer, buttons: pointer.buttons, state: "down", hasMoved: false };
    this.presses.set(pointer.id, press);
    if (isBrake || pointer.cell === null) press.state = "spent";
    else this.emit({ name: "press", cell: pointer.cell });
    if (others.length > 1 || others.some((other) => other.state !== "down")) this.spendAll();
    else if (others.length && pointer.time - others[0].start.time < LEAD) this.spendAll();
    else if (pointer.ctrl && !pointer.isTouch) this.finish(press, "hold");
  }

  /** @param {Pointer} pointer */
  move(pointer) {
    const press = this.presses.get(pointer.id);
    if (!press) return;
    const spreadBefore = this.spread();
    press.last = pointer;
    press.buttons |= pointer.buttons;
    const [x, y] = [pointer.x - press.start.x, pointer.y - press.start.y];
    press.hasMoved ||= Math.hypot(x, y) >= SLOP;
    if (this.presses.size > 1) this.pinch(press, spreadBefore);
    else if (press.hasMoved && press.start.drags && press.buttons === LEFT) this.drag(press, x, y);
    else if (press.hasMoved && press.start.isTouch) this.finish(press, null);
  }

  /** @param {Pointer} pointer Its cell is the one that is under it now. */
  up(pointer) {
    const press = this.presses.get(pointer.id);
    if (!press) return;
    this.move(pointer);
    const other = [...this.presses.values()].find((each) => each !== press);
    const rolls = other && other.start.time > press.start.time && pointer.time - other.start.time <= ROLL;
    if (other && !rolls) this.spendAll();
    else if (press.state === "dragging") this.drop(press, pointer.cell);
    else if (press.start.isTouch) this.finish(press, "tap");
    else this.finish(press, clickOf(press.buttons), pointer.cell);
    this.presses.delete(pointer.id);
  }

  /** The browser has taken the pointer, as it does for a pan. @param {number} id */
  cancel(id) {
    if (this.presses.has(id)) this.spendAll();
    this.presses.delete(id);
  }

  /** @param {number} time */
  scrolled(time) {
    this.scrolledAt = time;
  }

  /** Call it LONG_PRESS after each `down`. @param {number} time */
  tick(time) {
    for (const press of this.presses.values()) {
      if (!press.start.isTouch || !press.start.holds || time - press.start.time < LONG_PRESS) continue;
      if (this.presses.size > 1) this.spendAll();
      else this.finish(press, "hold");
    }
  }

  spendAll() {
    for (const press of this.presses.values()) this.finish(press, null);
  }

  /** @param {Press} press @param {CellGesture | null} name */
  finish(press, name, cell = press.start.cell) {
    if (press.state === "spent" || press.start.cell === null) return;
    press.state = "spent";
    this.emit({ name: "release", cell: press.start.cell });
    if (name && cell !== null) this.emit({ name, cell });
  }

  /** @param {Press} press @param {number} x @param {number} y */
  drag(press, x, y) {
    if (press.state === "spent" || press.start.cell === null) return;
    if (press.state === "down") this.emit({ name: "lift", cell: press.start.cell });
    press.state = "dragging";
    this.emit({ name: "carry", cell: press.start.cell, x, y });
  }

  /** @param {Press} press @param {number | null} cell */
  drop(press, cell) {
    this.finish(press, cell === press.start.cell ? null : "drop", cell);
  }

  /** @param {Press} moved @param {number} before */
  pinch(moved, before) {
    if (!moved.hasMoved) return;
    this.spendAll();
    const [a, b] = [...this.presses.values()].map((press) => press.last);
    const scale = before && this.spread() / before;
    if (scale) this.emit({ name: "zoom", scale, x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
  }

  spread() {
    const [a, b] = [...this.presses.values()].map((press) => press.last);
    return b ? Math.hypot(a.x - b.x, a.y - b.y) : 0;
  }
}

/** By all the buttons that were down at any time. @param {number} buttons @returns {CellGesture} */
function clickOf(buttons) {
  if (buttons & MIDDLE || buttons === (LEFT | RIGHT)) return "middle";
  return buttons === RIGHT ? "hold" : "tap";
}
