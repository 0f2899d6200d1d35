// Colyseus referee. The position is room state, patched to everyone as soon as a move is accepted.
// The variant "message" broadcasts the bare move instead and keeps no synchronised state.
const { Room, Server } = require("@colyseus/core");
const { schema, t } = require("@colyseus/schema");
const { WebSocketTransport } = require("@colyseus/ws-transport");
const { newGame, referee } = require("./checkers");

const BARE_MOVES = process.argv[2] === "message";
const Position = schema({ board: t.array("uint8"), side: t.uint8(), ply: t.uint32() }, "Position");

class Table extends Room {
  onCreate() {
    // Not null: that swaps the 50 ms patch timer for a 60 Hz clock timer in every room.
    this.patchRate = 60_000;
    this.game = newGame();
    this.ply = 0;
    if (!BARE_MOVES) {
      this.state = new Position();
      this.state.board.push(...this.game.board);
      this.state.side = this.game.side;
      this.state.ply = 0;
    }
    this.onMessage(0, (client, path) => this.onMove(client, path));
  }

  onJoin(client) {
    client.userData = { seat: this.clients.length - 1 }; // seats from 2 up only watch
  }

  onMove(client, path) {
    const next = client.userData.seat === this.ply % 2 && referee(this.game, path);
    if (!next) return console.error("refused move", path);
    const before = this.game.board;
    this.game = next;
    this.ply++;
    if (BARE_MOVES) return this.broadcast(0, [this.ply, path]);
    this.game.board.forEach((piece, square) => {
      if (piece !== before[square]) this.state.board[square] = piece;
    });
    this.state.side = this.game.side;
    this.state.ply = this.ply;
    this.broadcastPatch();
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("checkers", Table);
server
  .listen(0, "127.0.0.1")
  .then(() => console.log(`Serving at 127.0.0.1:${transport.server.address().port}`));
