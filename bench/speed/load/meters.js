// Time, and what a server's process uses.
const fs = require("node:fs");

const read = (path) => fs.readFileSync(path, "utf8");

// User and system time, of all threads.
function cpuMs(pid) {
  const ran = (task) => parseInt(read(`/proc/${pid}/task/${task}/schedstat`));
  return fs.readdirSync(`/proc/${pid}/task`).reduce((sum, task) => sum + ran(task), 0) / 1e6;
}

const residentMiB = (pid) => /VmRSS:\s+(\d+)/.exec(read(`/proc/${pid}/status`))[1] / 1024;

// The milliseconds that `work` takes, and those of CPU that the server spends meanwhile.
async function cost({ pid }, work) {
  const cpu = cpuMs(pid);
  const began = performance.now();
  await work();
  return { ms: performance.now() - began, cpuMs: cpuMs(pid) - cpu };
}

function spread(samples) {
  if (!samples.length) throw new Error("Nothing was measured.");
  const sorted = Float64Array.from(samples).sort();
  const at = (share) => sorted[Math.floor((sorted.length - 1) * share)];
  return { p50: at(0.5), p99: at(0.99), max: at(1) };
}

async function medianMs(plan, work) {
  const samples = [];
  while (samples.length < 9) samples.push((await cost(plan, work)).ms);
  return spread(samples).p50;
}

module.exports = { cost, medianMs, residentMiB, spread };
