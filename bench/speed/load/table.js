// Two players and their spectators, playing the plan's `games` in turn on any server.
//
// A module in clients/ has `join(plan, table, place, heard)`, which connects one member (places 0
// and 1 play, the rest watch), calls `heard(ply)` for each move, and resolves to an object with
// `move(ply, move)`. It has `rematch(table)` too, if its server does not go on by itself.

const GAMES_APART = 10;
const SEATED_AT_ONCE = 20;

class Table {
  members = [];
  ply = 0;
  movesMade = 0; // in the present game
  delays = []; // from each move's sending until the opponent hears it

  constructor(plan, id) {
    this.client = require(`./clients/${plan.client}`);
    Object.assign(this, { plan, id, gameNumber: id * GAMES_APART });
  }

  get game() {
    return this.plan.games[this.gameNumber % this.plan.games.length];
  }

  async seat(spectators = 0) {
    for (let place = 0; place < 2 + spectators; place++) {
      const member = await this.client.join(this.plan, this, place, (ply) =>
        this.#hear(member, ply),
      );
      this.members.push(member);
    }
    return this;
  }

  // Each move waits until everyone has heard the last, and until `everyMs` after that was due.
  play({ moves = Infinity, everyMs = 0, due = performance.now() } = {}) {
    Object.assign(this, { lastPly: this.ply + moves, everyMs, due });
    return new Promise((resolve) => {
      this.done = resolve;
      this.#next();
    });
  }

  async #next() {
    if (this.movesMade === this.game.length) {
      this.gameNumber++;
      this.movesMade = 0;
      await this.client.rematch?.(this);
    }
    if (this.ply === this.lastPly) return this.done();
    const wait = this.due - performance.now();
    this.due += this.everyMs;
    if (wait > 0) setTimeout(() => this.#move(), wait);
    else this.#move();
  }

  #move() {
    const mover = this.members[this.ply % 2];
    this.unheard = this.members.length;
    this.sentAt = performance.now();
    mover.move(++this.ply, this.game[this.movesMade++]);
  }

  #hear(member, ply) {
    if (ply !== this.ply) throw new Error(`Heard ply ${ply}, not ${this.ply}.`);
    if (member === this.members[ply % 2]) this.delays.push(performance.now() - this.sentAt);
    if (--this.unheard === 0) this.#next();
  }
}

// Resolves to the results of `make(0)`, `make(1)`..., which run a few at a time.
async function inBatches(count, make, size = SEATED_AT_ONCE) {
  const made = [];
  while (made.length < count) {
    const length = Math.min(size, count - made.length);
    made.push(...(await Promise.all(Array.from({ length }, (_, n) => make(made.length + n)))));
  }
  return made;
}

const allAtOnce = (count, make) => inBatches(count, make, count);
const seatTables = (plan) =>
  inBatches(plan.tables, (id) => new Table(plan, id).seat(plan.spectators));

module.exports = { Table, allAtOnce, inBatches, seatTables };
