// Racers that speak as the page's script does, and draw nothing.
const { randomUUID } = require("node:crypto");
const { EventEmitter, once } = require("node:events");
const { setTimeout: sleep } = require("node:timers/promises");
const { Guest } = require("./clients/linkcable");
const { cost, residentMiB, spread, timed } = require("./meters");
const { setupOf } = require("./races");

class Tab extends EventEmitter {
  state = {};
  parts = {};
  number = 0;
  received = 0;

  constructor({ port }, name, code) {
    super();
    const headers = { origin: `http://127.0.0.1:${port}` };
    this.socket = new WebSocket(`ws://127.0.0.1:${port}/socket`, { headers });
    const greeting = { secret: randomUUID(), name, password: "", path: `/t/${code}`, loaded: true };
    this.socket.onopen = () => this.socket.send(JSON.stringify(greeting));
    this.socket.onclose = () => this.emit("error", new Error("The host hung up."));
    this.socket.onmessage = ({ data }) => {
      const { parts = {}, probe, ...state } = JSON.parse(data);
      this.received += data.length;
      if (probe) this.socket.send(JSON.stringify({ probe, hidden: false }));
      for (const [id, change] of Object.entries(parts)) {
        const isWhole = typeof change === "string" || Array.isArray(change);
        this.parts[id] = isWhole ? change : Object.assign(this.parts[id], change);
      }
      Object.assign(this.state, state);
      this.emit("update");
    };
  }

  async until(condition) {
    while (!condition()) await once(this, "update");
  }

  // The milliseconds until the page would have the tap's outcome.
  async tap(cell) {
    const [number, began] = [++this.number, performance.now()];
    this.socket.send(JSON.stringify([number, "tap", String(cell), this.state.seen]));
    await this.until(() => this.state.done >= number);
    const delay = performance.now() - began;
    if (this.isCovered(cell)) throw new Error(`A tap on ${cell} opened nothing.`);
    return delay;
  }

  get isOver() {
    return this.parts.board.includes("ranking");
  }

  isCovered(cell) {
    const row = this.parts[`row0-${Math.floor(cell / 30)}`];
    return !this.isOver && row[cell % 30].includes('class="covered"');
  }

  // Keeps its pace whether or not the earlier taps have been answered.
  async sweep(safe, everyMs) {
    const [began, taps] = [performance.now() + Math.random() * everyMs, []];
    for (const cell of safe.toSorted(() => Math.random() - 0.5)) {
      if (!this.isCovered(cell)) continue;
      await sleep(Math.max(0, began + taps.length * everyMs - performance.now()));
      if (this.isCovered(cell)) taps.push(this.tap(cell));
    }
    return Promise.all(taps);
  }
}

async function fillHeat(plan, heat) {
  const [opener, count] = [new Guest(plan), plan.count / plan.heats];
  await opener.ask("snapshot", "open", "mines", { size: "16x30", players: count }, randomUUID(), false, "none");
  const tabs = Array.from({ length: count }, (_, n) => new Tab(plan, `guest ${heat}.${n}`, opener.code));
  await Promise.all(tabs.map((tab) => tab.until(() => tab.state.seen?.[1].endsWith("True"))));
  opener.socket.destroy();
  const mines = setupOf(plan, opener.code).split(" ").slice(1);
  const safe = plan.names.flatMap((name, cell) => (mines.includes(name) ? [] : [cell]));
  return tabs.map((tab) => Object.assign(tab, { safe }));
}

// `count` tabs fill so many `heats` on expert boards, and each opens a safe cell `everyMs`, to the end.
exports.browsers = async (plan) => {
  const heats = Array.from({ length: plan.heats }, (_, heat) => fillHeat(plan, heat));
  const tabs = (await Promise.all(heats)).flat();
  const received = () => tabs.reduce((sum, tab) => sum + tab.received, 0);
  const [before, delays] = [received(), []];
  const race = async (tab) => delays.push(...(await tab.sweep(tab.safe, plan.everyMs)));
  const used = await cost(plan, () => Promise.all(tabs.map(race)));
  const endingMs = await timed(() => Promise.all(tabs.map((tab) => tab.until(() => tab.isOver))));
  const perTap = { cpuMsPerTap: used.cpuMs / delays.length, bytesPerTap: (received() - before) / delays.length };
  return { ...spread(delays), ...used, ...perTap, endingMs, residentMiB: residentMiB(plan.pid) };
};
