import os
import re
from unittest import mock

from ohhell_tutor._configuration import configuration, configure, follow_environment, hand_on
from ohhell_tutor._shipped import PACKAGE


def test_one_module_touches_the_environment():
    users = [
        file.name
        for file in PACKAGE.rglob("*.py")
        if re.search(r"\b(environ|getenv|putenv)\b", file.read_text("utf-8"))
    ]
    assert users == ["_configuration.py"]


def test_a_commands_configuration_is_fixed_and_reaches_its_children():
    with mock.patch.dict(os.environ, OHHELL_TUTOR_NAME="Oh Well", OHHELL_TUTOR_PUZZLES="old"):
        try:
            configure(puzzles="")
            os.environ["OHHELL_TUTOR_NAME"] = "Blackout"
            assert configuration().name == "Oh Well"
            hand_on()
        finally:
            follow_environment()
        assert os.environ["OHHELL_TUTOR_NAME"] == "Oh Well"
        assert "OHHELL_TUTOR_PUZZLES" not in os.environ


def test_a_commands_options_end_with_it(run, tmp_path):
    run("site", tmp_path, "--name", "Oh Well", "--puzzles", tmp_path / "absent.toml")
    assert configuration().name == ""
