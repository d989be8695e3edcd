from ohhell_tutor._classroom.binder import badge, binder_link, html_badge
from ohhell_tutor._pages.router import Router, Setting
from tests.attempts import store_keeping
from tests.homework import ADDRESS, WEEK, after


def opened(*steps, kept=(), **address):
    app = Router.start(Setting(store=store_keeping(*kept)))
    return after(app, ("app/open", {"page": "binder", **address}), *steps)


def errors(app):
    fields = app.scene()["ask"][0]["fields"]
    return {field["name"]: field["error"] for field in fields if "error" in field}


def to_copy(app):
    blocks = [each for block in app.scene()["ask"] for each in block.get("blocks", [block])]
    return [block["url"] for block in blocks if block["kind"] == "link"]


def test_an_assignment_comes_from_the_builder_and_the_repository_from_the_last_visit():
    first = opened(("make", {"repository": "https://me:secret@github.com/OWNER/NAME/tree/v1"}))
    kept = first.store.kept.all("repository")
    assert [each.text for each in kept] == ["https://github.com/OWNER/NAME/tree/v1"]
    link = binder_link("OWNER/NAME", ref="v1", assignment=WEEK)
    second = opened(kept=kept, assignment=ADDRESS["assignment"])
    assert to_copy(second) == [link, badge(link), html_badge(link)]


def test_the_link_follows_the_form_and_is_never_left_stale():
    app = opened(("make", {"repository": "OWNER/NAME"}), ("change", {"opens": "lesson"}))
    assert to_copy(app)[0] == binder_link("OWNER/NAME", lesson=1)
    app = after(app, ("change", {"opens": "puzzle"}))
    assert (to_copy(app), errors(app)) == ([], {})
    assert errors(after(app, ("make", {}))) == {"puzzle": "Paste the puzzle's link here."}
    assert "no puzzle" in errors(after(app, ("make", {"puzzle": "nope"})))["puzzle"]


def test_a_bad_address_is_explained_beside_its_field_and_kept():
    assert errors(opened()) == {}
    app = opened(("make", {"repository": "my copy", "opens": ["nonsense"]}))
    assert "address bar" in errors(app)["repository"]
    assert app.scene()["ask"][0]["fields"][0]["value"] == "my copy"
    assert app.store.kept.all("repository") == []
