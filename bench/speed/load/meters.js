// Time, and what a server's process uses.
const fs = require("node:fs");

const read = (path) => fs.readFileSync(path, "utf8");

// The milliseconds that a process's threads have run, and that its main one has waited for a core.
function schedule(pid) {
  const stats = (task) => read(`/proc/${pid}/task/${task}/schedstat`).split(" ");
  const ran = fs.readdirSync(`/proc/${pid}/task`).reduce((sum, task) => sum + +stats(task)[0], 0);
  return { ran: ran / 1e6, waited: stats(pid)[1] / 1e6 };
}

const residentMiB = (pid) => /VmRSS:\s+(\d+)/.exec(read(`/proc/${pid}/status`))[1] / 1024;

// What `work` takes. A figure is suspect if the load was short of CPU or either side was `crowded`.
async function cost({ pid }, work) {
  const look = () => [schedule(pid), schedule(process.pid)];
  const before = look();
  const ms = await timed(work);
  const [server, load] = look().map(({ ran, waited }, n) => ({
    ran: ran - before[n].ran,
    waited: waited - before[n].waited,
  }));
  return {
    ms,
    cpuMs: server.ran,
    serverShare: server.ran / ms,
    loadShare: load.ran / ms,
    crowded: Math.max(server.waited, load.waited) / ms,
  };
}

async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

function spread(samples) {
  if (!samples.length) throw new Error("Nothing was measured.");
  const sorted = Float64Array.from(samples).sort();
  const at = (share) => sorted[Math.floor((sorted.length - 1) * share)];
  return { p50: at(0.5), p99: at(0.99), max: at(1) };
}

async function medianMs(work) {
  const samples = [];
  while (samples.length < 9) samples.push(await timed(work));
  return spread(samples).p50;
}

module.exports = { cost, medianMs, residentMiB, spread, timed };
