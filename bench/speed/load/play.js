// Scenarios of plain play at `tables` tables, which any server can be put through.
const { setTimeout: sleep } = require("node:timers/promises");
const { cost, residentMiB, spread } = require("./meters");
const { inBatches, seatTables } = require("./table");

async function measure(plan, tables) {
  await sleep(plan.warmUp);
  for (const table of tables) table.delays = [];
  const spent = await cost(plan, () => sleep(plan.measure));
  if (tables.some((table) => !table.delays.length)) throw new Error("A table has stalled.");
  const delays = tables.flatMap((table) => table.delays);
  return {
    ...spent,
    ...spread(delays),
    cpuMsPerMove: spent.cpuMs / delays.length,
    movesPerSecond: (1000 * delays.length) / spent.ms,
  };
}

// Every table moves as fast as it can.
exports.flatOut = async (plan) => {
  const tables = await seatTables(plan);
  for (const table of tables) table.play();
  return measure(plan, tables);
};

// Every table moves once a second. Each starts part-way through a game, so that games end and
// begin at their steady rate.
exports.paced = async (plan) => {
  const tables = await seatTables(plan);
  const skipAhead = (id) => tables[id].play({ moves: id % tables[id].game.length });
  await inBatches(tables.length, skipAhead, 500);
  // From one start, or a pause of this process now would bunch the tables' moves for good.
  const start = performance.now() + 200;
  for (const table of tables) {
    table.play({ everyMs: 1000, due: start + (1000 * table.id) / tables.length });
  }
  return measure(plan, tables);
};

exports.seated = async (plan) => {
  await seatTables(plan);
  await sleep(plan.warmUp);
  return { residentMiB: residentMiB(plan.pid) };
};
