// boardgame.io referee: in-memory store, WebSocket only, no undo.
// The variant "delta" sends JSON patches.
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server, SocketIO } = require("boardgame.io/server");
const { original } = require("immer");
const { newGame, referee } = require("./checkers");

const checkers = {
  name: "checkers",
  setup: newGame,
  disableUndo: true,
  deltaState: process.argv[2] === "delta",
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    // Returning a new G spares the rules from reading the board through Immer's proxies.
    move: ({ G }, path) => referee(original(G), path) ?? INVALID_MOVE,
  },
};

const transport = new SocketIO({ socketOpts: { transports: ["websocket"] } });
const server = Server({ games: [checkers], origins: [], transport });

// The store copies a match's whole log on every move. A table here plays game after game in one
// match, so the log is dropped at about a game's length, as a new match would drop it.
const setState = server.db.setState.bind(server.db);
server.db.setState = (matchID, state, deltalog) => {
  if (state._stateID % 64 === 0) server.db.log.delete(matchID);
  setState(matchID, state, deltalog);
};

// `port` goes straight to listen(), which is the only way to choose the address.
server
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => console.log(`Serving at 127.0.0.1:${appServer.address().port}`));
