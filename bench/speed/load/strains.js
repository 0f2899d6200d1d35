// Scenarios that lean on one part of linkcable's referee.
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
  return {
    standingsMs: await time("standings", "getstandings"),
    firstPageMs: await time("history", "gethistory"),
    missMs: await time("history", "gethistory", "nobody of this name"),
  };
};
