// Ways in and out of the page: files to open, files to save, and addresses to copy or scan.

import { el, fill, uniqueId } from "../dom.js";
/** @import { Draw } from "./blocks.js" */

const MOST_BYTES = 32_000_000;
const MOST_AT_LOGIN = 1900; // characters: a hub's sign-in keeps the address, twice in base 64, in one cookie
const FILE_INSTEAD = "This would be too long for the hub's login, which would lose it. Download the file, and hand that out instead.";
const QR_MARGIN = 4; // squares of white, which a camera needs
const SAVING_MS = 60_000;

function encoded(file) {
  return new Promise((done, fail) => {
    const reader = new FileReader();
    reader.onload = () => done(file.size ? `${reader.result}`.split(",").at(-1) : "");
    reader.onerror = () => fail(new Error(`${file.name} could not be read. Please choose it again.`));
    reader.readAsDataURL(file);
  });
}

/** @type {Draw<Py.Upload>} */
export function upload({ label, action, accept, limit, multiple }, page) {
  const problem = el("p.oh-error", { "aria-live": "polite" });
  async function take(files) {
    problem.textContent = "";
    input.value = ""; // or the same file could not be chosen twice
    if (!files.length) return;
    const fits = (file) => file.size <= Math.min(limit, MOST_BYTES);
    try {
      if (files.filter(fits).reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
        throw new Error("These files are too large to open together. Choose fewer at a time.");
      }
      const read = async (file) => ({ name: file.name, base64: fits(file) ? await encoded(file) : null });
      await page.send(action, await Promise.all(files.map(read)));
    } catch (error) {
      fill(problem, error.message);
    }
  }
  const input = el("input.oh-unseen", {
    type: "file",
    // An iPad greys out every file whose ending it does not know.
    accept: navigator.maxTouchPoints > 1 ? null : accept,
    multiple,
    "data-key": `upload ${action}`,
    onchange: () => take([...input.files]),
  });
  function ondrop(event) {
    event.preventDefault();
    return take([...event.dataTransfer.files].slice(0, multiple ? undefined : 1));
  }
  const ondragover = (event) => event.preventDefault();
  return el("div", {}, el("label.oh-upload", { ondrop, ondragover }, input, label), problem);
}

let sharedPath = location.pathname;
let isOnHub = false;

/** Make links begin with `shared` where this page's own path begins with `own`. */
export function shareUnder(own, shared) {
  isOnHub = Boolean(own);
  if (own) sharedPath = location.pathname.replace(own, shared);
}

/** @type {Draw<Py.Link>} */
export function link({ label, address, url }) {
  const id = uniqueId();
  // Built afresh, since the present query may hold a login token.
  const query = `${new URLSearchParams(address)}`;
  if (isOnHub && query.length > MOST_AT_LOGIN) return el("div.oh-field", {}, el("p.oh-label", {}, label), el("p", {}, FILE_INSTEAD));
  const value = url ?? location.origin + sharedPath + (query && `?${query}`);
  const box = el("input.oh-input", { id, value, readonly: true, onfocus: () => box.select() });
  const said = el("p.oh-help", { "aria-live": "polite" });
  async function copy() {
    try {
      await navigator.clipboard.writeText(value);
      said.textContent = "Copied.";
    } catch {
      box.focus(); // A page on plain http has only the old way.
      said.textContent = document.execCommand("copy") ? "Copied." : "The address is selected. Copy it with your keyboard or menu.";
    }
  }
  const button = el("button.oh-button", { "aria-label": `Copy: ${label}`, "data-key": `copy ${label}`, onclick: copy }, "Copy");
  return el("div.oh-field", {}, el("label.oh-label", { for: id }, label), el("div.oh-link", {}, box, button), said);
}

/** @type {Draw<Py.QrCode>} */
export function qr({ label, rows }) {
  const side = rows.length + 2 * QR_MARGIN;
  const canvas = el("canvas.oh-qr", { role: "img", "aria-label": label, width: side, height: side });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, side, side);
  pen.fillStyle = "#000";
  rows.forEach((row, y) => [...row].forEach((dark, x) => dark === "1" && pen.fillRect(x + QR_MARGIN, y + QR_MARGIN, 1, 1)));
  return canvas;
}

/** From plain http, Chrome holds back a download unless it is plain text. A page opens in a tab instead.
 * @param {Py.Download} file */
export function saveFile({ name, text, type }) {
  const isPage = type.startsWith("text/html");
  const asText = !isSecureContext && !isPage && !/\.(csv|txt)$/.test(name);
  const href = URL.createObjectURL(new Blob([text], { type: `${asText ? "text/plain" : type.split(";")[0]};charset=utf-8` }));
  if (isSecureContext || !isPage || !open(href)) el("a", { href, download: asText ? `${name}.txt` : name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}
