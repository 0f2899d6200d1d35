// Speaks linkcable's protocol, as protocol/requests.py and protocol/replies.py define it.
const { randomUUID } = require("node:crypto");
const { once } = require("node:events");
const { Link } = require("../link");

const VERSION = 1;
let guests = 0;

class Guest extends Link {
  constructor({ port, variant }, news = false) {
    super(port, variant === "tls");
    this.on("ping", () => this.send("pong"));
    this.on("snapshot", (code, game, options, hidden, stage, scene, name, seats, round, n, facts) =>
      Object.assign(this, { code, stage, seat: seats[0], round, facts: facts.length }),
    );
    for (const bad of ["refused", "goodbye"]) {
      this.on(bad, (what, reason) => this.emit("error", new Error(`${bad} ${what}: ${reason}`)));
    }
    this.send("hello", VERSION, `guest ${++guests}`, "", false, randomUUID(), 0, 0, news);
  }

  open(game, options) {
    this.secret = randomUUID();
    return this.ask("snapshot", "open", game, options, this.secret);
  }

  sit(code, secret) {
    this.secret = secret ?? randomUUID();
    return this.ask("snapshot", "sit", code, this.secret, secret !== undefined);
  }

  watch(code) {
    return this.ask("snapshot", "watch", code);
  }

  async started() {
    while (this.stage !== "playing") await once(this, "snapshot");
  }

  move(number, move) {
    this.send("move", this.round, number, move);
  }
}

async function join(plan, table, place, heard) {
  const guest = new Guest(plan).on("event", (fact, at, seat, number) => heard(number));
  if (place === 0) await guest.open(plan.game, plan.options);
  else await (place === 1 ? guest.sit(table.code) : guest.watch(table.code));
  if (place === 1) await table.members[0].started();
  table.code = guest.code;
  return guest;
}

async function rematch({ members, ply }) {
  const [first, second] = members;
  for (const player of [first, second]) player.send("offer", "rematch");
  await Promise.all(members.map((member) => once(member, "snapshot")));
  // The referee swaps the sides, whoever moved last.
  if (members[ply % 2].seat !== 0) members.splice(0, 2, second, first);
}

module.exports = { Guest, join, rematch };
