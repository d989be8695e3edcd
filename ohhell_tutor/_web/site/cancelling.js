// Call off a message that the worker is busy with. It hears nothing meanwhile, and shares no memory with the page.
// But it can fetch an object's address without pausing, and the page can revoke that address.

/** @typedef {{ address: string, due: number }} Ticket It goes with a message. */

const FIRST_MS = 500; // Nothing is cancelled sooner, so a quick click pays for no look.
const BETWEEN_MS = 100;

const newAddress = () => URL.createObjectURL(new Blob(["."]));

/** The page's end. Revoke a message's ticket to cancel it, and also once it is answered. */
export function createTickets() {
  const addresses = new Map();

  function issue(id) {
    addresses.set(id, newAddress());
    return { address: addresses.get(id), due: Date.now() + FIRST_MS };
  }

  function revoke(id) {
    if (addresses.has(id)) URL.revokeObjectURL(addresses.get(id));
    addresses.delete(id);
  }

  return { issue, revoke };
}

function opens(address) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
  } catch {
    return false;
  }
  return request.status === 200;
}

let neverRevoked; // Where even this will not open, the browser is at fault, and nothing was cancelled.

/** The worker's end: a function that says whether the ticket has been revoked. @param {Ticket} ticket */
export function watchTicket({ address, due }) {
  return () => {
    if (Date.now() < due) return false;
    if (!opens(address) && opens((neverRevoked ??= newAddress()))) return true;
    due = Date.now() + BETWEEN_MS;
    return false;
  };
}
