(() => {
  const SLOW_MS = 45000;

  // Voilà's scripts have read our early copy of the settings. They seek what it lacks on the body.
  const [early, late] = document.querySelectorAll("#jupyter-config-data");
  const { kernelId } = JSON.parse(late.textContent);
  document.body.dataset.kernelId = kernelId;
  late.remove();

  // Voilà ends the kernel on "beforeunload", which an iPad never sends.
  let ended = false;
  addEventListener("beforeunload", () => (ended = true));
  addEventListener("pagehide", () => ended || dispatchEvent(new Event("beforeunload")));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  // Take the dashboard's choice of light or dark, or else the system's. The tables follow the page.
  let theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  try {
    theme = localStorage.getItem("ohhell-tutor.theme") ?? theme;
  } catch {
    // A browser may refuse storage.
  }
  if (document.body.dataset.page === "lesson") document.body.dataset.jpThemeLight = `${theme !== "dark"}`;

  // On Binder and a hub, the course's notebooks have addresses too. The dashboard stands beside their folder.
  const lesson = location.pathname.match(/\/voila\/render\/notebooks\/((?:0\d|1[0-6]|lab-\d)-[a-z-]+|glossary|atlas)\.ipynb$/)?.[1];
  if (lesson) {
    // Voilà does not yet listen for the page's end, so this kernel is ours to stop. That takes the cookie.
    if (!/(^|; )_xsrf=/.test(document.cookie)) document.cookie = `_xsrf=${crypto.getRandomValues(new Uint32Array(4)).join("")}; path=/; SameSite=Lax`;
    const proof = new URLSearchParams({ _xsrf: document.cookie.match(/(?:^|; )_xsrf=([^;]*)/)?.[1] ?? "" });
    navigator.sendBeacon(`${JSON.parse(early.textContent).baseUrl}voila/api/shutdown/${kernelId}`, proof);
    return location.replace(`../dashboard.ipynb?page=${lesson === "00-start" ? "lessons" : `lesson&lesson=${lesson}`}`);
  }

  // Voilà shows its cells before their widgets are drawn. Wait for something to read.
  const screen = document.getElementById("shuffling");
  const cells = document.getElementById("rendered_cells");
  const watch = setInterval(() => {
    if (cells.style.display !== "none" && cells.querySelector("div").innerText.trim()) {
      clearInterval(watch);
      screen.remove();
      // On a phone a wide table scrolls sideways, which the keyboard must be able to do too.
      for (const table of cells.querySelectorAll(".jp-RenderedMarkdown table")) table.setAttribute("tabindex", "0");
    }
  }, 30);
  setTimeout(() => {
    screen.querySelector("p").textContent = "This is taking too long. Check that the tutor is still running, then reload this page.";
  }, SLOW_MS);

  // ipywidgets looks for a widget's model for two seconds, and misses one that arrives during its
  // last pause. It then shows an error although the model is there, so draw the widget ourselves.
  for (const output of cells.querySelectorAll('script[type="application/vnd.voila.cell-output+json"]')) {
    const { data, output_type } = JSON.parse(output.textContent);
    const id = data?.["application/vnd.jupyter.widget-view+json"]?.model_id;
    // lessons.js keeps an answer back while such a cell has no table to ask.
    if (output_type === "error" || (id && `${data["text/html"] ?? data["text/plain"]}`.includes("ohhell_tutor"))) output.closest(".jp-Cell")?.setAttribute("data-asks", "");
    if (!id) continue;
    const holder = output.parentElement;
    const observer = new MutationObserver(async () => {
      if (holder.querySelector(".oh-root")) return observer.disconnect();
      const manager = globalThis.jupyterapp?.widgetManager;
      if (!holder.textContent.includes("model not found") || !manager?.has_model(id)) return;
      observer.disconnect();
      holder.replaceChildren();
      holder.append((await manager.create_view(await manager.get_model(id))).el);
    });
    observer.observe(holder, { childList: true, subtree: true });
  }

  globalThis.voila_finish();
})();
