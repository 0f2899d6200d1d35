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

function mask(board, letters) {
  const squares = board.flatMap((row, y) => [...row].filter((_, x) => (x + y) % 2));
  const captures = squares.flatMap((piece, index) => (letters.includes(piece) ? [index] : []));
  return adapter.toEngineMove({ origin: 0, destination: 0, captures }).captures >>> 0;
}

function setUp(board, seat) {
  return EnglishDraughts.setup({
    player: seat ? DraughtsPlayer.LIGHT : DraughtsPlayer.DARK,
    board: { light: mask(board, "wW"), dark: mask(board, "bB"), king: mask(board, "BW") },
  });
}

// It stops a king short of its starting square, so the move is the first that takes those pieces.
function spelled({ origin, destination, captures }, moves) {
  const middle = (a, b) => (a + b + (Math.floor((a - 1) / 4) % 2 ? -1 : 1)) / 2;
  const paths = moves.map((text) => [text, text.split(/[-x]/).map(Number)]);
  const fitting = paths.filter(([, path]) => {
    const taken = path.slice(1).map((square, index) => middle(path[index], square));
    return path[0] === origin + 1 && captures.every((square) => taken.includes(square + 1));
  });
  return (fitting.find(([, path]) => path.at(-1) === destination + 1) ?? fitting[0])[0];
}

for await (const line of createInterface({ input: process.stdin })) {
  const { board, seat, moves, seconds } = JSON.parse(line);
  const game = setUp(board, seat);
  deadline = now() + seconds;
  let [move] = game.moves;
  try {
    for (let maxDepth = 1; maxDepth <= 40; maxDepth++) {
      move = await EnglishDraughtsComputerFactory.alphaBeta({ maxDepth })(game);
    }
  } catch (error) {
    if (error !== OUT_OF_TIME) throw error;
  }
  console.log(spelled(move, moves));
}
