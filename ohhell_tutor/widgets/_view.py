"""The widget that hosts a session in Jupyter: it carries messages, and tells observers."""

import logging
import sys
from collections import deque
from collections.abc import Sequence
from typing import Any
from uuid import uuid4

import anywidget
import traitlets
from traitlets.utils.bunch import Bunch

from .._activities.cells import Hosted
from .._configuration import inherited
from .._engine.errors import OhHellError
from .._progress.store.store import Store, records_folder, store_of
from .._scene.activity import Activity
from .._session import Session
from .._text.words import tutor_name
from .._web import bundle

_cancelled: deque[object] = deque(maxlen=100)
"""The ids of the latest clicks that pages have cancelled."""


def kernel_store() -> Store:
    """The one store that all the widgets of a notebook share."""
    return store_of(records_folder())


class _RefusalError(OhHellError, traitlets.TraitError):
    """A program may catch either."""


class _Mirror(traitlets.TraitType[Any, Any]):
    """A cell's property, as a trait. It stores nothing, so it is never behind the activity."""

    def __init__(self, mirrored: property) -> None:
        super().__init__(read_only=mirrored.fset is None, help=mirrored.__doc__)
        self._mirrored = mirrored

    def get(self, obj: Any, cls: Any = None) -> Any:
        return self._mirrored.__get__(obj)

    def set(self, obj: Any, value: Any) -> None:
        if not self.read_only or value != self.get(obj):  # Held notifications set it again.
            self.__set__(obj, value)

    def __set__(self, obj: Any, value: Any) -> None:
        place = f"{type(obj).__name__}.{self.name}"
        if self.read_only:
            raise _RefusalError(f"{place} is read-only: only a click changes it.")
        try:
            self._mirrored.__set__(obj, value)
        except OhHellError as error:
            raise _RefusalError(f"{place}: {error}") from None


class SceneView(Hosted, anywidget.AnyWidget):
    """Draws an activity. With `full_page` it fills the browser window, as an app.

    Only the query parameters in `address_keys` ever leave the browser.
    """

    _esm = bundle.script("host/jupyter.js")
    _css = bundle.styles()

    host_store = staticmethod(kernel_store)
    scene = traitlets.Dict().tag(sync=True)
    turn = traitlets.Int(0).tag(sync=True)
    reply_seconds = traitlets.Float(12.0).tag(sync=True)
    """How long the page waits before it says that Python has not answered."""
    _setup = traitlets.Dict().tag(sync=True)
    observe = anywidget.AnyWidget.observe

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for name in cls.TRAITS:
            if isinstance(mirrored := getattr(cls, name), property):
                setattr(cls, name, trait := _Mirror(mirrored))
                trait.class_init(cls, name)

    def __init__(
        self,
        activity: Activity,
        store: Store | None = None,
        *,
        full_page: bool = False,
        address_keys: Sequence[str] = (),
    ) -> None:
        self.session = Session(activity, store)
        channel = uuid4().hex
        setup = {
            "channel": channel,
            "name": tutor_name(),
            "fullPage": full_page,
            "records": store is not None,
            "addressKeys": list(address_keys),
            "canCancel": _hear_cancels(),
            **_hub_setup(),
        }
        anywidget.AnyWidget.__init__(self, model_id=channel, scene=self.session.scene, _setup=setup)
        self.on_msg(self._on_message)
        self._told = {name: getattr(self, name) for name in self.TRAITS}
        """What observers last heard of each trait."""

    @property
    def activity(self) -> Activity:
        """The state on show."""
        return self.session.activity

    def press(self, action: str, value: object = None) -> None:
        """Make a click from Python."""
        self.session.press(action, value)
        self._draw()

    def _begin(self, activity: Activity) -> None:
        self.session.begin(activity)
        self._draw()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = anywidget.AnyWidget._repr_mimebundle_(self) or ({}, {})
        return {**data, "text/plain": str(self), "text/html": self._repr_html_()}, metadata

    def _on_message(self, _widget: object, message: object, buffers: list[memoryview]) -> None:
        id = message.get("id") if isinstance(message, dict) else None
        if reply := self.session.answer(message, buffers, lambda: id in _cancelled):
            if reply.pop("scene", None):  # As the widget's state, it reaches every view of it.
                try:
                    self._draw()
                except OhHellError as error:
                    reply["problem"] = {"kind": "refused", "text": str(error)}
                except (Exception, KeyboardInterrupt) as error:  # Voilà would show nothing.
                    logging.getLogger(__name__).exception("A callback failed")
                    reply["problem"] = {"kind": "fault", "text": f"{type(error).__name__}: {error}"}
            self.send(reply)

    def _draw(self) -> None:
        with self.hold_sync():
            self.scene, self.turn = dict(self.session.scene), self.session.turn
        for name in self.TRAITS:
            if self._is_news(name):
                old, self._told[name] = self._told[name], getattr(self, name)
                change = Bunch(name=name, old=old, new=self._told[name], owner=self, type="change")
                self.notify_change(change)

    def _is_news(self, name: str) -> bool:
        return bool(getattr(self, name) != self._told[name])


def _hear_cancels() -> bool:
    """Listen on the kernel's control channel, which is read even while it is busy, if it has one.

    Interrupting the kernel would not do: that stops whatever is running, such as the user's cell.
    """
    shell = (ipython := sys.modules.get("IPython")) and ipython.get_ipython()
    handlers = getattr(getattr(shell, "kernel", None), "control_handlers", None)
    # Voilà lets no other type of message through.
    return handlers is not None and handlers.setdefault("comm_msg", _note_cancel) is _note_cancel


def _note_cancel(_stream: object, _sender: object, message: dict[str, Any]) -> None:
    match message["content"]:
        case {"data": {"cancel": str(id)}}:
            _cancelled.append(id)


def _hub_setup() -> dict[str, str]:
    """On a JupyterHub, users share an origin, and a link to one's own server turns the rest away.

    Binder is a hub too, but it makes up a user for each launch, and nobody can log in to it.
    """
    own = inherited("JUPYTERHUB_SERVICE_PREFIX")
    if not own:
        return {}
    if inherited("BINDER_REPO_URL"):
        return {"launch": own}
    return {
        "hubUser": inherited("JUPYTERHUB_USER") or own,
        "ownPath": own,
        "sharedPath": f"{inherited('JUPYTERHUB_BASE_URL') or '/'}hub/user-redirect/",
    }
