import doctest
import inspect
import re

import ipywidgets
import pytest

import ohhell_tutor as oh
from ohhell_tutor._pages.router import PAGES, Router, Setting
from tests.clicking import clicked
from tests.manual_pages import page, rows
from tests.release.interface import variables
from tests.release.manual import EXPORTS, PAGE, find, parameters, promised


def test_the_examples_run():
    examples = doctest.DocTestParser().get_doctest(PAGE, {}, "api.md", None, 0)
    assert tuple(doctest.DocTestRunner().run(examples)) == (0, PAGE.count(">>>"))


def test_the_page_lists_exactly_the_exported_names():
    assert {path for path in promised() if "." not in path} == set(EXPORTS)


def test_every_listed_member_exists_with_the_signature_shown():
    for path, shown in promised().items():
        thing = find(path)
        assert thing is not None, f"docs/api.md promises {path}, which is gone."
        if shown or (callable(thing) and not inspect.isclass(thing)):
            bare = [each.replace(annotation=each.empty) for each in parameters(thing)]
            assert shown == str(inspect.Signature(bare)).replace("Ellipsis", "..."), path


def test_every_widget_is_an_ipywidget():
    assert all(issubclass(EXPORTS[name], ipywidgets.DOMWidget) for name in oh.widgets.__all__)


def test_the_page_lists_every_address_and_variable():
    assert {name: keys for name, _, keys in rows(PAGE, "Page addresses")} == {
        name: ", ".join(each.address_keys) for name, each in PAGES.items()
    }
    assert {row[0] for row in rows(PAGE, "Environment variables")} == variables()


@pytest.mark.parametrize(
    ("key", "value"), [("start", "quick"), ("step", "choose"), ("puzzle", "147c9750c4c4")]
)
def test_an_address_without_a_page_still_leads_past_that_page_s_front(key, value):
    opened = clicked(Router.start(Setting()), "app/open", {key: value})
    front = clicked(Router.start(Setting()), "app/open", {"page": opened.current})
    assert key in PAGES[opened.current].address_keys
    assert opened.scene() != front.scene()
    assert opened.scene().get("status", {}).get("tone") != "bad"


@pytest.mark.parametrize("name", ["api.md", "architecture.md"])
def test_every_link_leads_to_a_page_and_a_heading(name):
    links = re.findall(r"\]\(([\w.-]*)#?([\w-]*)\)", page(name))
    assert links
    for file, anchor in links:
        headings = re.findall(r"^#+ (.*)", page(file or name), re.MULTILINE)
        anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
        assert anchor in ["", *anchors], f"{file}#{anchor}"
