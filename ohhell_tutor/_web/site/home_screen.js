// Added to an Apple home screen, the site has storage of its own and no address bar, and links go on opening in the browser.

import { blockPage, showBlocks } from "../blocks/blocks.js";
import { el } from "../dom.js";
import { recall, remember } from "../storage/settings.js";

const OFFERED = "ohhell-tutor.offered";
const WHY = "This app cannot see what you did in the browser. There, press your name (or Guest), then Download my progress, and open that file here.";
const NO_LINK = "That is not a link into the tutor. Copy all of it, with the part after the question mark.";

/** A way in for a progress file or a link. It stands open at the first start, and then folded on Home. */
export function offerWaysIn(host, addressKeys, send) {
  const node = el("div.oh-blocks.oh-ways-in");
  const page = blockPage(act);

  async function act(action, value) {
    if (action === "upload") return closeAfter(send("app/go", { page: "profile" }).then(() => send(action, value)));
    if (action === "close") return closeAfter(true);
    const query = new URLSearchParams(value.link.match(/\?([^\s#]*)/)?.[1]);
    const known = [...query].filter(([key]) => addressKeys.includes(key));
    show(true, known.length ? "" : NO_LINK);
    return known.length > 0 && closeAfter(send("app/go", Object.fromEntries(known)));
  }

  async function closeAfter(work) {
    const isDone = await work;
    if (isDone) node.querySelector("details").open = false;
    return isDone;
  }

  function show(open, error = "") {
    /** @type {Py.FieldScene[]} */
    const fields = [{ name: "link", label: "A link that you were sent", type: "text", value: "", error }];
    const buttons = [{ label: "Open the link", action: "link", primary: true }, { label: "Not now", action: "close" }];
    /** @type {Py.Block[]} */
    const blocks = [
      { kind: "paragraph", text: WHY },
      { kind: "upload", label: "Open my progress file", action: "upload", accept: "", limit: Infinity },
      { kind: "form", label: "Open a link", fields, buttons },
    ];
    showBlocks(node, [{ kind: "fold", label: "Bring in your progress, or a link", open, blocks }], page);
  }

  show(!recall("localStorage", OFFERED));
  remember("localStorage", OFFERED, "yes");
  host.querySelector(".oh-bar").after(node);
}
