"""Inside a bot's own process: load it, and answer one view at a time.

Orders come as pickles. Replies go back as lines of JSON, since the match trusts nothing from here.
"""

import faulthandler
import json
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from functools import cache
from importlib import import_module
from math import inf
from threading import Thread
from time import monotonic, sleep
from typing import Any, NoReturn

from .._coach.bots import BotFault, SeatedBot, raised
from .._engine.cards import DECK, Choice
from .._engine.round import Play
from .._engine.view import View
from .rounds import seed_generators

_MOST_MEMORY = 4 * 2**30
_GRACE = 4
"""The seconds beyond its limit after which a process takes the match for dead, and ends itself."""
_FIELDS = tuple(each.name for each in fields(View))
_dumps, _loads = cache(pickle.dumps), cache(pickle.loads)


def as_sent(view: View) -> dict[str, Any]:
    """A view in a form that pickles several times as fast."""
    return {name: getattr(view, name) for name in _FIELDS} | {
        "rules": _dumps(view.rules),
        "turned": view.turned and view.turned.index,
        "hands": [[card.index for card in hand] for hand in view.hands],
        "plays": [(seat, card.index) for seat, card in view.plays],
    }


def _received(sent: dict[str, Any]) -> View:
    sent["rules"] = _loads(sent["rules"])
    sent["turned"] = None if sent["turned"] is None else DECK[sent["turned"]]
    sent["hands"] = tuple([tuple([DECK[index] for index in hand]) for hand in sent["hands"]])
    sent["plays"] = tuple([Play(seat, DECK[index]) for seat, index in sent["plays"]])
    return View(**sent)


def load_coach() -> None:
    """Keep the import of numpy out of the time for a bot's first choice."""
    for module in ("card_policy", "inference", "rollouts"):
        import_module(f".._coach.estimate.{module}", __package__)


class Host:
    """Holds a copy of the bot for each place, so that none remembers a deal from another seat."""

    def __init__(self) -> None:
        self._copies: list[SeatedBot] = []
        self._seed: int | None = None
        self._seconds, self._deadline = inf, inf

    def serve(self) -> NoReturn:
        """Obey until the match hangs up. The bot's own input and output lead nowhere."""
        orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
        for stream in (0, 1):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        if sys.platform != "win32":
            import resource

            with suppress(ValueError, OSError):  # The limit may be lower already.
                resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
        Thread(target=self._keep_watch, daemon=True).start()
        try:
            while True:
                seconds, order, *details = pickle.load(orders)
                if seconds != self._seconds:
                    self._seconds = seconds
                    self._wind_up()
                self._deadline = monotonic() + seconds + _GRACE
                reply = self._reply(getattr(self, order), details)
                self._deadline = inf
                replies.write(json.dumps(reply).encode() + b"\n")
        finally:
            _end()

    def _reply(self, order: Callable[..., int], details: list[Any]) -> object:
        try:
            return order(*details)
        except BotFault as fault:
            return fault.args
        except BaseException as error:
            return [raised(error)]

    def load(self, parcel: bytes) -> int:
        """Make the next place's copy, with the pickled function that loads the bot."""
        seed_generators(0)
        self._copies.append(SeatedBot.of(pickle.loads(parcel)(), 0))
        seed_generators(0)  # It may have numpy's generators to import by now.
        return 0

    def choose(self, place: int, seed: int, sent: dict[str, Any]) -> int:
        """Which of the legal choices that place's copy makes."""
        if seed != self._seed:
            self._seed = seed
            seed_generators(seed)
        view = _received(sent)
        legal: tuple[Choice, ...] = view.legal_bids or view.legal_cards
        return legal.index(self._copies[place].answer(view, legal))

    def _keep_watch(self) -> None:
        """If the match is killed outright, nobody else will end a bot that loops."""
        while monotonic() < self._deadline:
            sleep(1)
            self._wind_up()
        _end()

    def _wind_up(self) -> None:
        # One long call in C stops every Python thread, but not this timer.
        if self._seconds < inf:
            faulthandler.dump_traceback_later(self._seconds + _GRACE, exit=True, file=2)


def _end() -> NoReturn:
    """Wait for none of the bot's threads, and take along any process that it started."""
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)
