"""Show real widgets in a browser with no server, through a stand-in for anywidget's model."""

import json

from playwright.sync_api import expect

ADDRESS = "http://localhost/"
"""Playwright answers for this address itself. No request reaches a socket."""

PAGE = """<!DOCTYPE html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><link rel="stylesheet" href="/widget.css">
<body style="margin: 0"><script type="module">
import widget from "/widget.js";
for (const [place, state] of JSON.parse(await pythonStates()).entries()) {
  const listeners = new EventTarget();
  const wrapped = new Map();
  const emit = (name, detail) => listeners.dispatchEvent(new CustomEvent(name, { detail }));
  const model = {
    get: (name) => state[name],
    on(name, listener) {
      wrapped.set(listener, (event) => listener(event.detail));
      listeners.addEventListener(name, wrapped.get(listener));
    },
    off: (name, listener) => listeners.removeEventListener(name, wrapped.get(listener)),
    async send(message) {
      const [next, replies] = JSON.parse(await pythonTakes(place, message));
      const changed = Object.keys(next).filter(
        (name) => JSON.stringify(next[name]) !== JSON.stringify(state[name]),
      );
      Object.assign(state, next);
      for (const name of changed) emit(`change:${name}`);
      for (const reply of replies) emit("msg:custom", reply);
    },
  };
  widget.render({ model, el: document.body.appendChild(document.createElement("div")) });
}
</script>"""


class Stage:
    """`Stage(page, widget, ...)` opens the widgets in a tab, with their Python side running here.

    `messages` lists what the page has sent. While `silent` is set, Python hears nothing.
    """

    def __init__(self, page, *widgets, query=""):
        self.page = page
        self.widgets = widgets
        self.messages = []
        self.silent = False
        self.roots = page.locator(".oh-root")
        # As text, since Playwright is slow to carry a large object.
        page.expose_function("pythonStates", lambda: json.dumps([*map(_state, self.widgets)]))
        page.expose_function("pythonTakes", lambda *sent: json.dumps(self._take(*sent)))
        page.route(f"{ADDRESS}**", self._serve)
        if query is not None:
            self.open(query)

    def open(self, query=""):
        """Load the page afresh. The widgets keep their state."""
        self.page.goto(ADDRESS + query)
        expect(self.page.locator(".oh-root[data-outcome]")).to_have_count(len(self.widgets))

    @property
    def clicks(self):
        """The messages, without the unseen talk about the record."""
        return [message for message in self.messages if message.get("action") != "sync"]

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        """Click a button, wait for the scene that follows, and skip to the end of its play."""
        turn = self.roots.first.get_attribute("data-turn")
        self.button(name).click()
        expect(self.roots.first).not_to_have_attribute("data-turn", turn)
        self.skip()

    def skip(self):
        """Jump to the end of the first table's play, as a click on the felt does."""
        self.page.locator(".oh-felt").first.dispatch_event("click", {"detail": 1})

    def _serve(self, route):
        url, widget = route.request.url, self.widgets[0]
        if url.endswith("/widget.js"):
            route.fulfill(body=widget._esm, content_type="text/javascript; charset=utf-8")
        elif url.endswith("/widget.css"):
            route.fulfill(body=widget._css, content_type="text/css; charset=utf-8")
        else:
            route.fulfill(body=PAGE, content_type="text/html")

    def _take(self, place, message):
        self.messages.append(message)
        if self.silent:
            return {}, []
        widget, replies = self.widgets[place], []
        widget.send = lambda content, buffers=None: replies.append(content)
        widget._handle_custom_msg(message, [])
        return _state(widget), replies


def _state(widget):
    return widget.get_state([key for key in widget.keys if key not in ("_esm", "_css")])
