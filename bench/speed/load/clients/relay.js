const { Link } = require("../link");

exports.join = async ({ port }, table, place, heard) => {
  const link = new Link(port).on("move", heard);
  await link.ask("seated", "sit", table.id);
  return { move: (ply, move) => link.send("move", ply, move) };
};
