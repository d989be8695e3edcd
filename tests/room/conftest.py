import random
import secrets

import pytest

from tests.in_room import Classroom


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(secrets, "randbits", random.Random(1).getrandbits)


@pytest.fixture
def classroom(tmp_path):
    return Classroom(tmp_path)
