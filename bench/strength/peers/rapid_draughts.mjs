// Answers with rapid-draughts' move. Its search takes a depth and has no clock, so it is deepened
// until the time is up, and the deepest finished search gives the move.

import { createInterface } from "node:readline";
import { DraughtsPlayer } from "rapid-draughts";
import { EnglishDraughts, EnglishDraughtsComputerFactory } from "rapid-draughts/english";

const OUT_OF_TIME = Symbol();
const { adapter, engine } = EnglishDraughts.setup();
let deadline = Infinity;
let nodes = 0;

function now() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

// The search clones its engine once for each node, which is the one place to interrupt it.
const { clone } = Object.getPrototypeOf(engine);
Object.getPrototypeOf(engine).clone = function () {
  if (++nodes % 128 === 0 && now() >= deadline) throw OUT_OF_TIME;
  return clone.call(this);
};

function mask(pieces) {
  const captures = pieces.map((piece) => piece.replace("K", "") - 1);
  return adapter.toEngineMove({ origin: 0, destination: 0, captures }).captures >>> 0;
}

function setUp(fen) {
  const [, white, black] = fen.split(":").map((part) => part.slice(1).split(","));
  const kings = [...white, ...black].filter((piece) => piece.startsWith("K"));
  return EnglishDraughts.setup({
    player: fen.startsWith("B") ? DraughtsPlayer.DARK : DraughtsPlayer.LIGHT,
    board: { light: mask(white), dark: mask(black), king: mask(kings) },
  });
}

for await (const line of createInterface({ input: process.stdin })) {
  const { fen, seconds } = JSON.parse(line);
  const game = setUp(fen);
  const start = now();
  deadline = start + seconds;
  let [move] = game.moves;
  try {
    for (let maxDepth = 1; maxDepth <= 40; maxDepth++) {
      move = await EnglishDraughtsComputerFactory.alphaBeta({ maxDepth })(game);
    }
  } catch (error) {
    if (error !== OUT_OF_TIME) throw error;
  }
  const reply = {
    origin: move.origin + 1,
    target: move.destination + 1,
    taken: move.captures.map((square) => square + 1),
    seconds: now() - start,
  };
  console.log(JSON.stringify(reply));
}
