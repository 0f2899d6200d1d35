// The link to the host: a WebSocket, or ordinary requests where that fails. It reconnects by itself.
import { all } from "./dom.js";
import { inView } from "./forecast.js";
import { save, secret, tab, wellFormed } from "./store.js";

const SILENCE = 5000;
const [SLOW_ANSWER, SLOW_BEAT] = [1000, 2800];
const SOCKET_OPENS_WITHIN = 2000;
const RETRY_AFTER = [50, 200, 500, 1000];
const MOST_UNACKNOWLEDGED = 200;

/** @type {Channel | null} */
let channel = null;
/** @type {(news: Update) => void} */
let onNews = () => {};
/** Whether the page has only just been loaded, so that its address is where its user asked to go. */
let loaded = true;
let stopped = false;
let hasSocketOpened = false;
let haveRequestsWorked = false;
let usesRequests = false;
let [failures, timer, heardAt, sentAt, lastProbe] = [0, 0, 0, 0, 0];

/** @param {ChannelEvents} events @returns {Channel} */
function openSocket({ opened, heard, failed }) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
  socket.onopen = () => {
    hasSocketOpened = true;
    opened();
  };
  socket.onmessage = (event) => heard(JSON.parse(event.data));
  socket.onclose = failed;
  return {
    send: (text) => socket.readyState === WebSocket.OPEN && socket.send(text),
    close() {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}

/** One post at a time keeps our messages in order. @param {ChannelEvents} events @returns {Channel} */
function openRequests({ opened, heard, failed }) {
  const closing = new AbortController();
  const headers = { "x-link": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  /** @type {string[]} */
  const waiting = [];
  const fail = () => closing.signal.aborted || failed();
  /** @param {string} path @param {string} [body] @returns {Promise<Update[]>} */
  async function post(path, body) {
    const response = await fetch(path, { method: "POST", headers, body, signal: closing.signal });
    return response.json(); // which fails for an error's plain text
  }
  async function flush() {
    if (waiting.length) await post("/send", waiting.splice(0).join("\n"));
  }
  async function listen() {
    for (;;) for (const news of await post("/poll")) if (!closing.signal.aborted) heard(news);
  }
  let sending = Promise.resolve().then(opened).then(flush);
  sending.then(listen).catch(fail);
  return {
    send(text) {
      waiting.push(text);
      sending = sending.then(flush);
      sending.catch(fail);
    },
    close: () => closing.abort(),
  };
}

/** @param {(news: Update) => void} receive */
export function start(receive) {
  onNews = receive;
  connect();
}

export function connect() {
  hangUp();
  stopped = false;
  lastProbe = 0;
  timer = setTimeout(retry, usesRequests || hasSocketOpened ? SILENCE : SOCKET_OPENS_WITHIN);
  try {
    channel = (usesRequests ? openRequests : openSocket)({ opened: greet, heard, failed: retry });
  } catch {
    retry(); // a browser that forbids the WebSocket
  }
}

function greet() {
  expectNews();
  const { name, password, terminal, memo } = tab;
  const place = { path: location.pathname, loaded, hidden: document.hidden };
  channel?.send(JSON.stringify({ secret: secret(), name, password, terminal, memo, ...place }));
  for (const input of tab.unacknowledged) channel?.send(JSON.stringify(input));
}

function expectNews() {
  clearTimeout(timer);
  timer = setTimeout(retry, SILENCE);
}

/** @param {Update} news */
function heard(news) {
  expectNews();
  heardAt = Date.now();
  if (news.path || news.final) failures = 0;
  if (news.path) loaded = false;
  haveRequestsWorked ||= usesRequests;
  showOffline(false);
  lastProbe = news.probe ?? lastProbe;
  if (news.probe) beat();
  onNews(news);
  if (news.final) {
    hangUp();
    stopped = true;
  }
}

const beat = () => channel?.send(JSON.stringify({ probe: lastProbe, hidden: document.hidden }));

function hangUp() {
  clearTimeout(timer);
  channel?.close();
  channel = null;
}

/** Until one way has worked, every other try is by requests. */
function retry() {
  hangUp();
  usesRequests = !hasSocketOpened && (haveRequestsWorked || !usesRequests);
  showOffline(failures > 0 || heardAt > 0);
  timer = setTimeout(connect, RETRY_AFTER[Math.min(failures++, RETRY_AFTER.length - 1)]);
}

// A link that has stalled is not given up at once, but what the page shows may be behind.
setInterval(() => {
  const waited = Date.now() - Math.max(heardAt, tab.unacknowledged.length ? sentAt : 0);
  const isSlow = heardAt > 0 && !failures && !stopped && waited > (tab.unacknowledged.length ? SLOW_ANSWER : SLOW_BEAT);
  for (const banner of all("#slow")) banner.hidden = !isSlow;
}, 250);

/** @param {boolean} offline */
function showOffline(offline) {
  for (const banner of all("#offline")) banner.hidden = !offline;
}

/**
 * It is sent again on each new link until the host acknowledges it. Returns its number, or 0.
 * @param {string} action @param {string | null} text
 */
export function send(action, text = null, seen = inView()) {
  if (tab.unacknowledged.length >= MOST_UNACKNOWLEDGED) return 0;
  /** @type {Input} */
  const input = [++tab.number, action, text && wellFormed(text), seen];
  if (tab.unacknowledged.push(input) === 1) sentAt = Date.now();
  channel?.send(JSON.stringify(input));
  save();
  return tab.number;
}

// A phone drops a hidden tab's link, and often does not say so.
function wake() {
  const isQuiet = !channel || Date.now() - heardAt > SILENCE / 2;
  if (!stopped && !document.hidden && isQuiet) connect();
  else if (heardAt) beat();
}
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pageshow", (event) => event.persisted && !stopped && connect());
