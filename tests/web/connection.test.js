import assert from "node:assert/strict";
import { test } from "node:test";
import { createConnection, inPieces } from "../../ohhell_tutor/_web/host/connection.js";

/** A connection over a transport that only takes notes. */
function connected(replySeconds = 5) {
  const wire = { sent: [], problems: [], replies: [], cancelled: [] };
  const transport = {
    setup: { replySeconds },
    first: { scene: "first", turn: 0 },
    post: (message) => wire.sent.push(message),
    cancel: (id) => wire.cancelled.push(id),
    listen: (listener) => (Object.assign(wire, listener), () => {}),
  };
  const ignore = () => {};
  const handlers = { onScene: ignore, onWaiting: ignore, onSlow: (words) => (wire.said = words), onReply: (reply) => wire.replies.push(reply), onProblem: (problem) => wire.problems.push(problem?.kind) };
  return { wire, link: createConnection(transport, { ...handlers, learner: () => "Ana" }) };
}

test("a click says whose it is, and its reply brings the scene", async () => {
  const { wire, link } = connected();
  const answer = link.send("play", "KD");
  await null;
  const [{ id, turn, learner, value }] = wire.sent;
  assert.deepEqual([turn, learner, value], [0, "Ana", "KD"]);
  wire.onMessage({ reply_to: id, turn: 1, scene: "second" });
  assert.deepEqual([await answer, link.now], [true, { scene: "second", turn: 1 }]);
});

test("an old scene never replaces a newer one", () => {
  const { wire, link } = connected();
  for (const turn of [2, 1]) wire.onMessage({ turn, scene: `scene ${turn}` });
  assert.equal(link.now.scene, "scene 2");
});

test("a large value goes ahead in pieces that add up to it, and a small one goes whole", async () => {
  const value = "♠".repeat(2 ** 20);
  const { pieces, last } = inPieces({ id: "1", value });
  assert.deepEqual([pieces.length, last], [4, { id: "1", value: null }]);
  assert.equal(JSON.parse(await new Blob(pieces).text()), value);
  assert.deepEqual(inPieces({ id: "2", value: "KD" }), { pieces: [], last: { id: "2", value: "KD" } });
});

test("silence and a lost connection are told apart, and its return is told too", async () => {
  const { wire, link } = connected(0.001);
  assert.equal(await link.send("hint"), false);
  for (const isUp of [true, false, false, true]) wire.onConnected(isUp);
  assert.deepEqual(wire.problems, ["silent", "lost", undefined]);
});

test("a room's news comes unasked, and what it says of the record is heard", () => {
  const { wire, link } = connected();
  wire.onMessage({ turn: 1, scene: "second", record: {}, changes: ["a mistake"] });
  assert.deepEqual([link.now.scene, wire.replies[0].changes], ["second", ["a mistake"]]);
});

test("a lost connection gives up every click at once, and a reply gives up those before it", async () => {
  const { wire, link } = connected(3600);
  const lost = [link.send("play", "KD"), link.send("hint")];
  wire.onConnected(false);
  assert.deepEqual(await Promise.all(lost), [false, false]);
  wire.onConnected(true);
  const later = [link.send("play", "KD"), link.send("hint")];
  await null;
  wire.onMessage({ reply_to: wire.sent.at(-1).id, turn: 1, scene: "second" });
  assert.deepEqual(await Promise.all(later), [false, true]);
});

test("a slow click can be cancelled, even after silence", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { wire, link } = connected();
  link.ask("idle");
  link.send("review");
  await null;
  t.mock.timers.tick(999);
  assert.equal(wire.said, "");
  t.mock.timers.tick(1);
  assert.equal(wire.said, "Working…");
  wire.onMessage({ turn: 0, wait: "The room is busy." });
  t.mock.timers.tick(4999);
  assert.deepEqual([wire.said, wire.problems], ["The room is busy.", []]);
  link.cancel();
  assert.deepEqual([wire.said, wire.cancelled], ["Cancelling…", [wire.sent[1].id]]);
  t.mock.timers.tick(5000);
  link.cancel();
  assert.deepEqual([wire.said, wire.problems, wire.cancelled.length], ["", ["silent"], 2]);
});
