"""What a session and its page say to each other. The page's JavaScript is checked against these."""

from typing import Annotated, Any, Literal, TypedDict

from .._progress.store.kept import Kept
from .._progress.store.log import Changes
from .activity import Download
from .scene import Scene


class Message(TypedDict, total=False):
    """What the page should send. The session takes none of it on trust."""

    id: str
    piece: bool
    """Bytes come with it: part of the value of the next message with this id."""
    turn: int
    """That of the scene on which the click was made."""
    learner: str | None
    action: str
    value: object


class Problem(TypedDict):
    """Words for the banner."""

    kind: Literal["refused", "fault", "remark"]
    text: str


class RecordNews(TypedDict):
    """Whose record this is, and how its saving goes."""

    playing: str
    name: str
    goes: int
    kinds: list[str]
    """Of the kept things that the session wants."""
    notice: str
    warning: str
    behind: bool
    in_file: bool


class News(TypedDict, total=False):
    """Whatever has changed. `Annotated` names the tuple whose fields a dictionary has."""

    scene: Scene
    download: Annotated[dict[str, Any], Download]
    record: RecordNews
    changes: list[Changes]
    kept: list[Annotated[dict[str, Any], Kept]]
    wanted: list[str]
    """The keys of the record's batches that the browser should send."""
    switched: bool
    """The tab has a new learner."""
    reply_to: str | None
    """The message's id. A room's news comes unasked, and has none."""
    problem: Problem | None


class Reply(News):
    """News as it goes out, with the count of the scenes shown so far."""

    turn: int
