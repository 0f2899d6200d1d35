// Joins through the official SDK.
const { Client } = require("@colyseus/sdk");

exports.join = async ({ port, variant }, table, place, heard) => {
  const client = new Client(`ws://127.0.0.1:${port}`);
  const room = await (place === 0 ? client.create("checkers") : client.joinById(table.code));
  table.code = room.roomId;
  room.reconnection.enabled = false;
  if (variant === "message") {
    room.onMessage(0, ([ply]) => heard(ply));
  } else {
    await new Promise((resolve) => room.onStateChange.once(resolve));
    room.onStateChange((state) => state.ply > 0 && heard(state.ply));
  }
  return { move: (ply, move) => room.send(0, move) };
};
