import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut, spread } from "../../ohhell_tutor/_web/table/geometry.js";

const LARGEST_HAND = { 2: 17, 3: 17, 4: 13, 5: 10, 6: 8, 7: 7, 8: 6, 9: 5, 10: 5 };
const hand = (size) => Array.from({ length: size }, (_, place) => `${"23456"[place % 5]}${"SHDC"[Math.floor(place / 5)]}`);
const deal = (held, playsAll = false) => ({ held, heldFaceUp: held, bids: [], playsAll });

test("every card of the largest hands lies inside its fan", () => {
  for (const [players, held] of Object.entries(LARGEST_HAND)) {
    for (const width of [300, 360, 800]) {
      for (const fan of Object.values(layOut({ players: +players, width, height: 500 }, deal(held)).fans)) {
        if (fan.width <= 0) continue; // nobody sits on that side
        for (const { x, y, width: shown, height } of spread(hand(held), fan)) {
          assert.ok(x >= -0.01 && x + shown <= fan.width + 0.01 && y + height <= fan.height + 0.01, `${players} at ${width}`);
        }
      }
    }
  }
});

test("a long hand breaks between suits", () => {
  const places = spread(["AS", "KS", "2S", "AH", "2H"], { card: 50, width: 120, perRow: 4, rows: 2, drop: 40 });
  assert.deepEqual(places.map(({ y }) => y), [0, 0, 0, 40, 40]);
});

test("a phone gives whoever plays every hand a tray of cards as wide as a finger", () => {
  const trayAt = (width, playsAll) => layOut({ players: 7, width, height: 400 }, deal(7, playsAll)).tray;
  assert.ok(spread(hand(7), trayAt(330, true)).every(({ width }) => width >= 44));
  assert.ok(layOut({ players: 10, width: 330, height: 400 }, deal(1, true)).tray);
  assert.deepEqual([trayAt(330, false), trayAt(800, true)], [null, null]);
});
