// Shows what the gestures that the host has not yet answered will do. See forecast.py.
import { all } from "./dom.js";
import { tab } from "./store.js";

export const told = {
  forecast: /** @type {Forecast} */ ({}),
  picked: 0,
  /** The screen, and the position on it. */
  seen: ["", ""],
};

/** @param {string} gesture */
export const boardTakes = (gesture) => told.forecast.gestures?.includes(gesture) ?? false;

const unanswered = () =>
  tab.unacknowledged.filter(([, action, , seen]) => boardTakes(action) && `${seen}` === `${told.seen}`);

/** The state that those gestures lead to, or null if that is the one that the host has drawn. */
function expectedState() {
  const states = told.forecast.states ?? [];
  let number = told.picked;
  for (const [, gesture, cell] of states.length ? unanswered() : []) {
    const [[, own, position], [, usual]] = [states[number], states[0]];
    const exact = `${gesture} ${cell}`;
    if (position === null) number = own[exact] ?? usual[exact] ?? own[gesture] ?? usual[gesture] ?? number;
  }
  return number === told.picked ? null : states[number];
}

/** What an input is about. After a move that is still on its way, that is the next position. */
export const inView = () => [told.seen[0], expectedState()?.[2] ?? told.seen[1]];

/** The numbers of the cells that are shown ahead of the host. */
export function foreseenCells() {
  return [...replacements().keys(), ...unanswered().map(([, , cell]) => cell)];
}

/** @returns {Map<string | null, string>} HTML, by the cell's number. */
function replacements() {
  const { cells = [], states = [] } = told.forecast;
  const state = expectedState();
  const shown = state ? [...states[0][0], ...state[0]].map((index) => cells[index]) : [];
  return new Map(shown.map((html) => [/data-cell="(\d+)"/.exec(html)?.[1] ?? null, html]));
}

/** Changes the host's HTML before it goes into the page. @param {ParentNode} wanted */
export function foresee(wanted) {
  if (!tab.unacknowledged.length) return;
  const cells = new Map(all("[data-cell]", wanted).map((cell) => [cell.getAttribute("data-cell"), cell]));
  const [switchAction, switched] = told.forecast.switch ?? [];
  const switchedAt = tab.unacknowledged.find(([, action]) => action === switchAction)?.[0] ?? Infinity;
  for (const [input, gesture, number] of unanswered()) {
    const swaps = Object.entries((input > switchedAt ? switched : told.forecast.swaps)?.[gesture] ?? {});
    swaps.some(([from, to]) => cells.get(number)?.classList.replace(from, to));
  }
  for (const [number, html] of replacements()) {
    const cell = cells.get(number);
    if (cell) cell.outerHTML = html;
  }
}
