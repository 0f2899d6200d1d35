// Speaks boardgame.io's socket.io messages directly: the official client would also run the game
// in a Redux store per connection, which is load on this machine but not on the server.
const { io } = require("socket.io-client");

exports.join = async ({ port }, table, place, heard) => {
  const options = { transports: ["websocket"], forceNew: true, reconnection: false };
  const socket = io(`http://127.0.0.1:${port}/checkers`, options);
  const matchID = `t${table.id}`;
  const playerID = place < 2 ? String(place) : null;
  socket.emit("sync", matchID, playerID, undefined, 2);
  await new Promise((resolve, fail) => socket.once("sync", resolve).once("connect_error", fail));
  socket.on("update", (_, state) => heard(state._stateID));
  socket.on("patch", (_, previous, stateID) => heard(stateID));
  return {
    move(ply, move) {
      const action = { type: "MAKE_MOVE", payload: { type: "move", args: [move], playerID } };
      socket.emit("update", action, ply - 1, matchID, playerID);
    },
  };
};
