// A socket that carries length-prefixed msgpack arrays, each an event named by its first item.
const { EventEmitter, once } = require("node:events");
const net = require("node:net");
const tls = require("node:tls");
const { pack, unpack } = require("msgpackr");

const anyKey = { secureContext: tls.createSecureContext(), rejectUnauthorized: false };

class Link extends EventEmitter {
  longest = Infinity; // longer frames are read and dropped

  constructor(port, secure = false) {
    super();
    this.socket = net.connect({ host: "127.0.0.1", port, noDelay: true });
    if (secure) this.socket = tls.connect({ socket: this.socket, ...anyKey });
    this.socket.on("end", () => this.emit("error", new Error("The server hung up.")));
    let unread = Buffer.alloc(0);
    this.socket.on("data", (data) => {
      unread = unread.length ? Buffer.concat([unread, data]) : data;
      while (unread.length >= 4 && unread.length >= 4 + unread.readUInt32BE()) {
        const end = 4 + unread.readUInt32BE();
        if (end <= this.longest) this.emit(...unpack(unread.subarray(4, end)));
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
