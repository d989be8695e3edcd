// Draw a bid or a card as it was tapped, while Python decides. Nothing is said of what follows from it.

/** @typedef {{ action: string, value: string | number }} Tap */

/** The table with that choice made, or null if it is not on offer there.
 * @param {Py.TableScene} table @param {Tap | null} tap @returns {Py.TableScene | null} */
export function afterTap(table, tap) {
  const { seats, bids, trick, winner, to_move: mover } = table;
  const withMover = (change) => seats.map((seat, place) => (place === mover ? { ...seat, ...change } : seat));
  if (tap?.action === "bid" && bids.some(({ bid, enabled }) => enabled && bid === tap.value)) {
    const marked = bids.map((offer) => (offer.bid === tap.value ? { ...offer, mark: /** @type {const} */ ("chosen") } : offer));
    return { ...table, seats: withMover({ bid: tap.value }), bids: marked };
  }
  const card = tap?.action === "play" && seats[mover]?.hand.find(({ code, playable }) => playable && code === tap.value);
  if (!card) return null;
  const hand = seats[mover].hand.filter((held) => held !== card).map((held) => ({ ...held, playable: false, why_not: undefined }));
  const play = { code: card.code, seat: mover, isTapped: true };
  return { ...table, seats: withMover({ hand }), trick: [...(winner === null ? trick : []), play], winner: null };
}
