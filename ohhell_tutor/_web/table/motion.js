// Move cards from where they were to where they have just been drawn.

export const FLIGHT_MS = 280;
const SWEEP_MS = 340;
const EASE = "cubic-bezier(.2, .7, .2, 1)";

const flights = new WeakMap(); // For a card's node, its last animation and where that ends.

export const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Note where everything lies, before a redraw. */
export function survey(felt) {
  const boxes = (selector, key) =>
    new Map([...felt.querySelectorAll(selector)].map((node) => [node.dataset[key], boxIn(felt, node)]));
  const plays = [...felt.querySelectorAll(".oh-play > .oh-card")];
  const flying = new Map([...felt.querySelectorAll(".oh-cloth [data-card]")].map((card) => [card.dataset.card, flights.get(card)]));
  return { flying, cards: boxes(".oh-cloth [data-card]", "card"), hands: boxes("[data-hand]", "hand"), plays };
}

/** Fly each card to its new place, and send a finished trick to `taker`, if there is one. */
export function glide(felt, before, taker) {
  if (wantsStillness()) return;
  const moves = [...felt.querySelectorAll(".oh-cloth [data-card]")].map((card) => {
    const to = boxIn(felt, card);
    const hand = before.hands.get(card.parentElement.dataset.seat);
    return [card, before.cards.get(card.dataset.card) ?? (hand && { ...hand, width: to.width }), to];
  });
  for (const [card, from, to] of moves) {
    const flight = before.flying.get(card.dataset.card);
    if (!from) card.animate({ opacity: [0, 1] }, FLIGHT_MS);
    else if (flight?.animation.playState === "running" && !areApart(flight.to, to)) {
      flight.animation.effect.target = card; // It was on its way there already.
      flights.set(card, flight);
    } else if (areApart(from, to)) {
      flights.set(card, { to, animation: card.animate({ transform: [shift(to, from), "none"] }, { duration: FLIGHT_MS, easing: EASE }) });
    }
  }
  if (taker !== null) sweep(felt, before, felt.querySelector(`[data-plate="${taker}"]`));
}

function sweep(felt, before, plate) {
  const pile = boxIn(felt, plate);
  for (const card of before.plays) {
    const from = before.cards.get(card.dataset.card);
    card.removeAttribute("data-card");
    card.classList.add("oh-swept");
    card.style.cssText = `left: ${from.x}px; top: ${from.y}px; --oh-card: ${from.width}px`;
    felt.append(card);
    const end = shift(from, { ...pile, width: from.width * 0.4 });
    const frames = { transform: ["none", end], opacity: [1, 1, 0.9, 0] };
    card.animate(frames, { duration: SWEEP_MS, easing: "ease-in" }).onfinish = () => card.remove();
  }
}

/** A node's centre, measured from the felt's corner so that scrolling changes nothing. */
function boxIn(felt, node) {
  const frame = felt.getBoundingClientRect();
  const { left, top, width, height } = node.getBoundingClientRect();
  const x = left + width / 2 - frame.left - felt.clientLeft;
  return { x, y: top + height / 2 - frame.top - felt.clientTop, width };
}

const areApart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) > 1;

const shift = (from, to) =>
  `translate(${to.x - from.x}px, ${to.y - from.y}px) scale(${to.width / from.width})`;
