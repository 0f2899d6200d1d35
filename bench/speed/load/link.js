// A socket that carries length-prefixed msgpack arrays, each an event named by its first item.
const { EventEmitter, once } = require("node:events");
const net = require("node:net");
const { pack, unpack } = require("msgpackr");

class Link extends EventEmitter {
  constructor(port) {
    super();
    this.socket = net.connect({ host: "127.0.0.1", port, noDelay: true });
    this.socket.on("end", () => this.emit("error", new Error("The server hung up.")));
    let unread = Buffer.alloc(0);
    this.socket.on("data", (data) => {
      unread = unread.length ? Buffer.concat([unread, data]) : data;
      while (unread.length >= 4 && unread.length >= 4 + unread.readUInt32BE()) {
        const end = 4 + unread.readUInt32BE();
        this.emit(...unpack(unread.subarray(4, end)));
        unread = unread.subarray(end);
      }
    });
  }

  send(...message) {
    const body = pack(message);
    const frame = Buffer.allocUnsafe(4 + body.length);
    frame.writeUInt32BE(body.length);
    body.copy(frame, 4);
    this.socket.write(frame);
  }

  // Sends a message, and resolves to the fields of the next one that is called `reply`.
  ask(reply, ...message) {
    this.send(...message);
    return once(this, reply);
  }
}

module.exports = { Link };
