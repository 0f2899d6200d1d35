// Takes in what the host sends, and keeps the address and the history in step with it.
// The page knows no rule of any game. Its messages are those of messages.py.
/// <reference path="types.d.ts" />
import { isSheetOpen, recogniser } from "./board.js";
import { giveBack, placedButtons, pressed, settle, showSheet } from "./buttons.js";
import { told } from "./forecast.js";
import { connect, send, start } from "./link.js";
import { htmlOf, patch, showAhead } from "./parts.js";
import { download, keepAwake, ring } from "./phone.js";
import { restoreName, save, tab } from "./store.js";

let hostPath = location.pathname;
let replacePath = true;
let catchesBack = false;

/** @param {Update} news */
function receive(news) {
  if (news.seen && news.seen[0] !== told.seen[0]) scrollTo(0, 0);
  told.seen = news.seen ?? told.seen;
  told.forecast = news.forecast ?? told.forecast;
  told.picked = news.picked ?? told.picked;
  tab.terminal = news.terminal ?? tab.terminal;
  tab.number = Math.max(tab.number, news.floor ?? 0, news.done ?? 0);
  tab.memo = news.memo ?? tab.memo;
  if (news.done !== undefined) acknowledge(news.done);
  draw(news.final ? { dialog: "", notice: "", banner: "", ...news.parts } : (news.parts ?? {}));
  for (const [action, text] of news.unsent ?? []) giveBack(action, text);
  if (news.title) document.title = `${news.title} · linkcable`;
  if (news.path) showPath(news.path);
  catchesBack = !news.final && (news.catches_back ?? catchesBack);
  replacePath ||= Boolean(news.final);
  if (news.awake !== undefined || news.final) keepAwake(news.awake ?? false);
  if (news.bell) ring();
  if (news.file) download(...news.file);
  if (news.forget) {
    Object.assign(tab, { name: "", terminal: null, unacknowledged: [] });
    connect();
  }
}

/** @param {Record<string, Change>} changes */
function draw(changes) {
  const hasButtons = Object.entries(changes).some(([id, html]) => /data-(do|go)/.test(html + htmlOf(id)));
  const buttonsBefore = hasButtons ? placedButtons() : [];
  patch(changes);
  showAhead();
  if (hasButtons) settle(buttonsBefore);
}

/** @param {number} done */
function acknowledge(done) {
  tab.unacknowledged = tab.unacknowledged.filter(([number]) => number > done);
  for (const [number, element] of pressed) {
    if (number <= done && pressed.delete(number)) element.removeAttribute("data-pressed");
  }
  save();
}

/** Entries that the page has added have a state, and the one that it was loaded at has none. @param {string} path */
function showPath(path) {
  if (path !== location.pathname && replacePath) history.replaceState(history.state, "", path);
  else if (path !== location.pathname) history.pushState({}, "", path);
  hostPath = path;
  replacePath = false;
}

// Back can be caught only if there is an entry of ours to go back to, which a tap must have added.
for (const kind of ["pointerup", "click"]) {
  addEventListener(kind, () => {
    if (!history.state && (catchesBack || isSheetOpen())) history.pushState({}, "", hostPath);
  });
}

addEventListener("popstate", () => {
  recogniser.spendAll();
  if (isSheetOpen() || catchesBack) {
    history.pushState({}, "", hostPath);
    if (isSheetOpen()) showSheet("");
    else send("retreat");
  } else {
    replacePath = true;
    send("go", location.pathname);
  }
});

if ("HTMLDialogElement" in window) {
  document.getElementById("unfit")?.remove();
  restoreName().then(() => start(receive));
}
