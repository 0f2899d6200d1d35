// The load generator. It reads a plan as JSON, runs the scenario that the plan names, prints the
// figures as one line of JSON, and then keeps its clients connected until it is stopped.
//
// Every plan has the server's `port`, `pid` and `home` folder, the `client` that speaks to it and
// that client's `variant`, and `warmUp` and `measure` in milliseconds.
const fs = require("node:fs");

const DEADLINE_MS = 180_000;
const SCENARIOS = Object.assign({}, ...["./browsers", "./play", "./races", "./strains"].map(require));

setTimeout(() => {
  throw new Error("The scenario is overdue.");
}, DEADLINE_MS);

const plan = JSON.parse(fs.readFileSync(0, "utf8"));
SCENARIOS[plan.scenario](plan).then((figures) => console.log(JSON.stringify(figures)));
