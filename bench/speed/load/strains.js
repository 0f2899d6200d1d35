// Scenarios that lean on one part of linkcable's referee.
const { randomUUID } = require("node:crypto");
const { once } = require("node:events");
const { setImmediate: breathe, setTimeout: sleep } = require("node:timers/promises");
const { Guest } = require("./clients/linkcable");
const { cost, medianMs, spread, timed } = require("./meters");
const { Table, allAtOnce, inBatches, seatTables } = require("./table");

// Times `work(table)`, and the moves of a game that goes on at that table meanwhile.
async function besideAGame(plan, work) {
  const table = await new Table(plan, 0).seat();
  table.play({ everyMs: 10 });
  await sleep(plan.warmUp);
  const quiet = spread(table.delays.splice(0));
  const spent = await cost(plan, () => work(table));
  await once(table.members[table.ply % 2], "event"); // the move that was held up counts too
  return { ...spent, quiet, during: spread(table.delays) };
}

exports.arrivals = (plan) =>
  besideAGame(plan, async (table) => {
    const arrivals = [];
    while (arrivals.length < plan.count) {
      arrivals.push(new Guest(plan).watch(table.code));
      await breathe(); // or the game would be held up here, and not in the server
    }
    await Promise.all(arrivals);
  });

exports.deals = (plan) =>
  besideAGame(plan, () =>
    allAtOnce(plan.count, async () => {
      const guest = new Guest(plan);
      await guest.open("mines", plan.board);
      await guest.started();
    }),
  );

// `count` entrants play `rounds` rounds, in which the first to move resigns once all are seated.
exports.tournament = async (plan) => {
  const entrants = await inBatches(plan.count, async () => {
    const entrant = new Guest(plan, true);
    await once(entrant, "welcome");
    return Object.assign(entrant, { longest: 2000 }); // to unpack 200 tables would slow the load
  });
  const [organiser] = entrants;
  let seatedMs = 0;
  const figures = await besideAGame(plan, async () => {
    organiser.send("opentournament", plan.game, plan.options, plan.rounds, 0);
    await organiser.ask("entered", "enter", randomUUID());
    await Promise.all(entrants.slice(1).map((each) => each.ask("entered", "enter", randomUUID())));
    organiser.send("organise", "start");
    for (let round = 0; round < plan.rounds; round++) {
      const seated = () => Promise.all(entrants.map((each) => once(each, "snapshot")));
      seatedMs = Math.max(seatedMs, await timed(seated));
      for (const each of entrants) if (each.seat === 0) each.send("resign", each.round);
    }
  });
  return { ...figures, seatedMs };
};

// Eight racers each toggle a flag `flags` times and leave. A stranger then claims a seat `sits`
// times in one write, and the racers come back.
exports.abandonedRace = async (plan) => {
  const racers = Array.from({ length: 8 }, () => new Guest(plan));
  const [host, ...others] = racers;
  await host.open("mines", { size: "16x30", players: 8 });
  await Promise.all(others.map((racer) => racer.sit(host.code)));
  const hidden = await new Promise((resolve) =>
    host.on("event", ([kind, , cells]) => {
      if (kind === "opened") resolve(plan.names.find((_, cell) => !cells.includes(cell)));
    }),
  );
  for (const racer of racers) {
    for (let number = 1; number <= plan.flags; number++) racer.move(number, `flag ${hidden}`);
    await racer.ask("standings", "getstandings");
  }
  for (const racer of racers) racer.socket.destroy();
  return besideAGame(plan, async () => {
    const stranger = new Guest(plan).removeAllListeners("refused");
    stranger.socket.cork();
    for (let n = 0; n < plan.sits; n++) stranger.send("sit", host.code, randomUUID(), true);
    stranger.socket.uncork();
    await stranger.ask("standings", "getstandings");
    for (const { secret } of racers) await new Guest(plan).sit(host.code, secret);
  });
};

// `browsers` follow a lobby of `tables`. In a change, a host leaves a table and opens another.
// Afterwards the browsers leave, and the changes go on `everyMs` apart.
exports.lobby = async (plan) => {
  const hosts = await inBatches(plan.tables, async () => {
    const host = new Guest(plan);
    await host.open(plan.game, plan.options);
    return host;
  });
  const browsers = Array.from({ length: plan.browsers }, () => new Guest(plan));
  const enter = (guest) => guest.ask("lobby", "browse");
  await Promise.all(browsers.map(enter));

  let changes = 0;
  const change = () => hosts[changes++ % hosts.length].open(plan.game, plan.options);
  const changeForAll = () => Promise.all([change(), ...browsers.map((b) => once(b, "listed"))]);
  const delays = [];
  const { cpuMs } = await cost(plan, async () => {
    while (changes < hosts.length) delays.push(await timed(changeForAll));
  });
  setInterval(change, plan.everyMs);
  const enterMs = await medianMs(() => enter(browsers[0]));
  for (const browser of browsers) browser.socket.destroy();
  return { ...spread(delays), cpuMsPerChange: cpuMs / delays.length, enterMs };
};

exports.longGame = async (plan) => {
  const table = await new Table(plan, 0).seat();
  await table.play({ moves: table.game.length - 1 });
  return { ms: await medianMs(() => new Guest(plan).watch(table.code)), code: table.code };
};

// Plays `moves` moves at each table, and gives the `tickets` that `comeBack` takes.
exports.leaveUnfinished = async (plan) => {
  const tables = await seatTables(plan);
  await Promise.all(tables.map((table) => table.play({ moves: plan.moves })));
  return { tickets: tables.flatMap(({ members }) => members.map((m) => [m.code, m.secret])) };
};

exports.comeBack = (plan) =>
  cost(plan, () =>
    allAtOnce(plan.tickets.length, async (index) => {
      const guest = new Guest(plan);
      await guest.sit(...plan.tickets[index]);
      if (guest.facts !== plan.moves) throw new Error("A game has lost moves.");
    }),
  );

exports.archive = async (plan) => {
  const guest = new Guest(plan);
  const time = (...request) => medianMs(() => guest.ask(...request));
  const [page] = await guest.ask("history", "gethistory");
  if (!page.length) throw new Error("The archive is empty.");
  const miss = ["history", "gethistory", "nobody of this name"];
  const { during } = await besideAGame(plan, async () => {
    for (let search = 0; search < 30; search++) await guest.ask(...miss);
  });
  return {
    during,
    standingsMs: await time("standings", "getstandings"),
    firstPageMs: await time("history", "gethistory"),
    missMs: await time(...miss),
  };
};
