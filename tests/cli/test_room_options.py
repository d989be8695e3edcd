"""The room's options and codes, with no server. No socket here is real."""

import errno
import re
import socket
from argparse import Namespace
from unittest import mock

import pytest

from ohhell_tutor._cli.serving import room_asked_for
from ohhell_tutor._server.room.admission import Admission, network_address, new_code


@pytest.fixture(autouse=True)
def network():
    """A pretended network, on which this computer is 192.168.1.20."""
    names = dict.fromkeys(("socket", "create_server", "gethostbyname_ex"), mock.DEFAULT)
    with mock.patch.multiple(socket, **names) as fakes:
        probe = fakes["socket"].return_value.__enter__.return_value
        probe.getsockname.return_value = ("192.168.1.20", 5000)
        fakes["socket"].return_value.__exit__.return_value = False
        fakes["create_server"].side_effect = OSError(errno.EADDRNOTAVAIL, "Cannot assign")
        yield {**fakes, "probe": probe}


@pytest.mark.parametrize(
    ("words", "host"),
    [
        (["--room"], "192.168.1.20"),
        (["--room", "--host", "localhost"], "127.0.0.1"),
        ([], "127.0.0.1"),
    ],
)
def test_only_a_room_leaves_loopback_and_a_strange_address_is_named(run, network, words, host):
    assert f"{host} is not an address of this computer" in run("dashboard", *words).complaint
    assert {call.args[0][0] for call in network["create_server"].call_args_list} == {host}


def test_a_network_with_no_way_out_or_none_at_all(run, network):
    network["probe"].connect.side_effect = OSError(errno.ENETUNREACH, "Unreachable")
    network["gethostbyname_ex"].return_value = ("laptop", [], ["127.0.1.1", "10.0.0.7"])
    assert network_address() == "10.0.0.7"
    network["gethostbyname_ex"].return_value = ("laptop", [], ["127.0.1.1"])
    assert "no network" in run("--room").complaint


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--host 127.0.0.1", "Add --room"),
        ("--max-pages 5", "Add --room"),
        ("--room --host laptop", "laptop"),
        ("--room --host 0.0.0.0", "0.0.0.0"),
        ("--room --max-pages 0", "from 1"),
        ("--room --max-pages many", "many"),
    ],
)
def test_a_mistyped_room(run, network, words, cause):
    assert cause in run("dashboard", *words.split()).complaint
    network["create_server"].assert_not_called()


def test_the_code_is_fresh_and_forgives_how_it_is_typed():
    codes = {new_code() for _ in range(200)}
    assert len(codes) == 200
    assert all(re.fullmatch(r"([a-hjkmnp-z]{4}-){2}[a-hjkmnp-z]{4}", code) for code in codes)
    room = Admission("127.0.0.1", code="abcd-efgh-jkmn")
    assert all(map(room.role_of, ["/abcd-efgh-jkmn/", "ABCD EFGH JKMN ", "abcdefghjkmn."]))
    assert not any(map(room.role_of, ["", "abcd-efgh", "abcd-efgh-jkmm", "äbcd-efgh-jkmn"]))
    assert (room.role_of(room.code), room.role_of(room.teachers_code)) == ("learner", "teacher")
    assert "abcd" not in repr(room)
    assert room.teachers_code not in repr(room)


@pytest.mark.parametrize(
    "link",
    ["http://192.168.1.20:8866/{}", "192.168.1.20:8866/{}/", " <HTTP://laptop/{}?page=game>"],
)
def test_the_whole_link_will_do_as_the_code(link):
    room = Admission("127.0.0.1", code="abcd-efgh-jkmn")
    assert room.role_of(link.format(room.code))
    assert not room.role_of(link.format("abcd-efgh-jkmm"))


def test_on_windows_a_room_keeps_within_512_sockets_and_says_so():
    options = Namespace(room=True, host="127.0.0.1", max_pages=500)
    with mock.patch("sys.platform", "win32"):
        assert "at most 400 (this computer allows no more)" in room_asked_for(options).terms("")
        options.max_pages = None
        assert "at most 200 (change it" in room_asked_for(options).terms("")


def test_a_hard_limit_on_open_files_lowers_the_number_of_pages():
    resource = pytest.importorskip("resource")
    with (
        mock.patch.object(resource, "getrlimit", return_value=(256, 512)),
        mock.patch.object(resource, "setrlimit") as set_limit,
    ):
        assert (
            room_asked_for(Namespace(room=True, host="127.0.0.1", max_pages=999)).max_pages == 456
        )
    set_limit.assert_called_once_with(resource.RLIMIT_NOFILE, (512, 512))
