"""The widget that hosts a session in Jupyter: it carries messages and scenes, and no more."""

from collections.abc import Sequence
from uuid import uuid4

import anywidget
import traitlets

from .._activities.cells import Hosted
from .._configuration import inherited
from .._progress.store.store import Store, records_folder, store_of
from .._scene.activity import Activity
from .._session import Session
from .._text.words import tutor_name
from .._web import bundle


def kernel_store() -> Store:
    """The one store that all the widgets of a notebook share."""
    return store_of(records_folder())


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
            **_hub_setup(),
        }
        anywidget.AnyWidget.__init__(self, model_id=channel, scene=self.session.scene, _setup=setup)
        self.on_msg(self._on_message)

    @property
    def activity(self) -> Activity:
        """The state on show."""
        return self.session.activity

    def press(self, action: str, value: object = None) -> None:
        """Make a click from Python."""
        self.session.press(action, value)
        self._draw()

    def _on_message(self, _widget: object, message: object, buffers: list[memoryview]) -> None:
        if reply := self.session.answer(message, buffers):
            if reply.pop("scene", None):  # As the widget's state, it reaches every view of it.
                self._draw()
            self.send(reply)

    def _draw(self) -> None:
        with self.hold_sync():
            self.scene, self.turn = dict(self.session.scene), self.session.turn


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
