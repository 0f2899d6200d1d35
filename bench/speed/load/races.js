// Minesweeper races on linkcable.
const { once } = require("node:events");
const path = require("node:path");
const { DatabaseSync } = require("node:sqlite");
const { Guest } = require("./clients/linkcable");
const { cost, spread } = require("./meters");
const { allAtOnce } = require("./table");

// Racers are told no mines, and a solver would slow the load, so they look in the journal.
function setupOf({ home }, code) {
  const journal = new DatabaseSync(path.join(home, "games.db"), { readOnly: true });
  const { record } = journal.prepare("SELECT record FROM games WHERE code = ?").get(code);
  journal.close();
  return JSON.parse(record)[3];
}

exports.setupOf = setupOf;

class Racer extends Guest {
  opened = new Set();
  moves = 0;

  constructor(plan) {
    super(plan);
    this.on("event", ([kind, seat, cells]) => {
      if (kind !== "opened" || seat !== this.seat) return;
      for (const cell of cells) this.opened.add(cell);
      this.emit("opened");
    });
  }

  async countdown() {
    if (!this.opened.size) await once(this, "opened");
  }

  // Opens every safe cell, each racer starting from a different part of the board.
  async sweep(names, mines, delays) {
    for (let step = 0; step < names.length; step++) {
      const cell = (step + this.seat * Math.floor(names.length / 8)) % names.length;
      if (this.opened.has(cell) || mines.has(names[cell])) continue;
      const sentAt = performance.now();
      this.move(++this.moves, names[cell]);
      await once(this, "opened");
      delays.push(performance.now() - sentAt);
    }
  }
}

function fill(plan, code, count) {
  return allAtOnce(count, async () => {
    const racer = new Racer(plan);
    await racer.sit(code);
    return racer;
  });
}

// `tables` races of eight on a board whose cells are called `names`, all run as fast as they can.
exports.races = async (plan) => {
  const races = await allAtOnce(plan.tables, async () => {
    const host = new Racer(plan);
    await host.open("mines", plan.options);
    const racers = [host, ...(await fill(plan, host.code, 7))];
    await Promise.all(racers.map((racer) => racer.countdown()));
    return { racers, mines: new Set(setupOf(plan, host.code).split(" ").slice(1)) };
  });
  const delays = [];
  const run = ({ racers, mines }) => racers.map((racer) => racer.sweep(plan.names, mines, delays));
  const { cpuMs } = await cost(plan, () => Promise.all(races.flatMap(run)));
  return { ...spread(delays), cpuMsPerMove: cpuMs / delays.length };
};

// `count` racers fill the one table that is waiting, and make no move.
exports.rivals = async (plan) => {
  const [[[code]]] = await new Guest(plan).ask("lobby", "browse");
  const [racer] = await fill(plan, code, plan.count);
  await racer.countdown();
  return { setup: setupOf(plan, code) };
};
