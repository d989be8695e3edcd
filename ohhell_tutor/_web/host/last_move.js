// A bid or card is noted before it is sent, so that a reload cannot lose it while Python thinks.

import { settingKey } from "../storage/database.js";
import { recall, remember } from "../storage/settings.js";

const MOVES = ["bid", "play"];

/** `now.scene` is what is on show. `record` says how many attempts there are. @param {{ scene: Py.Scene }} now */
export function createLastMove(now, record, send) {
  const note = (move) => remember("sessionStorage", settingKey("move"), JSON.stringify(move));

  /** It changes with any move that takes effect, so none is made twice. */
  function moment() {
    const { address, title, table } = now.scene;
    const seats = table?.seats.map(({ bid, won, hand }) => [bid, won, hand.map(({ code }) => code)]);
    return JSON.stringify([address, title, seats, table?.bids.length, record.goes()]);
  }

  async function sendNoting(action, value) {
    if (!MOVES.includes(action)) return send(action, value);
    note({ action, value, moment: moment() });
    return send(action, value, () => note(null));
  }

  /** On a new page, make the move that the last one left unanswered. */
  function resume() {
    const move = JSON.parse(recall("sessionStorage", settingKey("move")));
    note(null);
    if (move?.moment === moment()) sendNoting(move.action, move.value);
  }

  return { send: sendNoting, resume };
}
