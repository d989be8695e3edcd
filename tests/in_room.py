"""A room with no server: sessions that hear the news which they follow, and keep their frames."""

import json
import re
from pathlib import Path
from urllib.request import url2pathname

from ohhell_tutor import Card
from ohhell_tutor._pages.router import Router, Setting
from ohhell_tutor._room.room import Room, Visitor
from ohhell_tutor._room.shared import Host
from ohhell_tutor._session import Session
from tests.attempts import store_with
from tests.clicking import buttons

LINK = "http://127.0.0.1:8866/abcd-efgh-jkmn"
SHORT = {"max_cards": "2", "shape": "down", "level": "beginner"}
"""A game of two rounds."""
_CARD = re.compile(r'(?<=")[2-9TJQKA][SHDC](?=")|(?:10|[2-9JQKA])[♠♥♦♣]')


def teachers_file(output):
    """The private file that a real room's terminal names."""
    return Path(url2pathname(re.search(r"file://(\S+)", output)[1]))


def teachers_link(server):
    return re.search(r'http://[^"]+', teachers_file(server.output).read_text())[0]


def cards_in(frames):
    """Every card that these messages name, by its code or in print."""
    return set(map(Card, _CARD.findall(json.dumps(frames, ensure_ascii=False))))


def may_know(game, place):
    """The cards that a player has been shown in the round on the table."""
    now, seat = game.now, game.seat(place, game.index)
    public = {now.turned, *(play.card for play in now.plays)} - {None}
    if game.rules.forehead and now.cards == 1:
        return public.union(*(hand for at, hand in enumerate(now.hands) if at != seat))
    return public.union(now.hands[seat])


def first_move(scene):
    """The first bid or card on offer, if any."""
    table = scene.get("table") or {"bids": [], "seats": [{"hand": []}], "bottom": 0}
    bids = [("bid", each["bid"]) for each in table["bids"] if each["enabled"]]
    hand = table["seats"][table["bottom"]]["hand"]
    cards = [("play", card["code"]) for card in hand if card.get("playable")]
    return next(iter(bids + cards), None)


class Page:
    """What a test can do with any open page. A subclass supplies `scene` and `send`."""

    @property
    def labels(self):
        return [each["label"] for each in buttons({**self.scene, "nav": []})]

    @property
    def text(self):
        return json.dumps(self.scene, ensure_ascii=False)

    def do(self, action, value=None):
        assert self.send(action, value)["problem"] is None
        return self

    def go(self, page, **address):
        return self.do("app/go", {"page": page, **address})

    def press(self, label):
        found = [each for each in buttons(self.scene) if each["label"] == label]
        assert found, f"No button {label!r} among {self.labels}"
        return self.do(found[-1]["action"], found[-1].get("value"))

    def open_table(self, **form):
        return (
            self.go("table", table="all").do("table/open", SHORT | form).scene["address"]["table"]
        )

    def sit(self, key, name):
        return self.go("table", table=key).do("table/sit", {"name": name})


class Device(Page):
    def __init__(self, classroom, token, is_teacher, record, **setting):
        self.classroom, self.token, self.store = classroom, token, store_with(record)
        visitor = Visitor(classroom.room, token, is_teacher)
        app = Router.start(Setting(store=self.store, visitor=visitor, **setting))
        self.session = Session(app, self.store)
        self.frames, self.topics = [], []

    @property
    def scene(self):
        return self.session.scene

    @property
    def app(self):
        return self.session.activity

    def send(self, action, value=None, turn=None):
        turn = self.session.turn if turn is None else turn
        reply = self.session.answer({"id": "1", "turn": turn, "action": action, "value": value})
        self.frames.append(reply)
        self.classroom.settle()
        return reply

    def close(self):
        self.classroom.devices.remove(self)
        self.classroom.settle()


class Classroom:
    def __init__(self, folder=None):
        self.news, self.complaints, self.devices, self._topics = [], [], [], set()
        host = Host(folder, announce=self.news.append, complain=self.complaints.append)
        self.room = Room(LINK, host)

    def device(self, token, record=None, **setting):
        self.devices.append(device := Device(self, token, token == "teacher", record, **setting))
        return device

    def table(self, *names, **form):
        """The key of a table that these people have started, and their devices."""
        devices = [self.device(f"token-of-{name}") for name in names]
        key = devices[0].open_table(**form)
        for device, name in zip(devices, names, strict=True):
            device.sit(key, name)
        devices[0].press("Start the game")
        return key, *devices

    def settle(self):
        """Do as the server does, until there is no more news."""
        while True:
            follows = {device: device.scene.get("follows", []) for device in self.devices}
            self._topics.update(*follows.values())
            for topic in self._topics:
                tokens = (device.token for device, topics in follows.items() if topic in topics)
                self.room.note_present(topic, frozenset(tokens))
            news = set(self.news)
            self.news.clear()
            due = [
                device
                for device, topics in follows.items()
                if topics and (topics != device.topics or news.intersection(topics))
            ]
            for device, topics in follows.items():
                device.topics = topics
            if not due:
                return
            for device in due:
                device.frames += filter(None, [device.session.catch_up()])


def play_round(*devices):
    """Everyone makes the first move on offer, until nobody has one."""
    while movers := [each for each in devices if first_move(each.scene)]:
        movers[0].do(*first_move(movers[0].scene))


def play_game(*devices):
    play_round(*devices)
    while "Next round" in devices[0].labels:
        for device in devices:
            device.press("Next round")
        play_round(*devices)
