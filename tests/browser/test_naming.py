"""Another name for the game, through real servers. It is shown exactly as it was typed."""

from urllib.parse import urljoin

from playwright.sync_api import expect

NAME = r"""<i>Oh</i> *W* & $x$ \(y\) [a](b) "é's"""


def assert_named(page):
    expect(page.locator("#shuffling")).to_have_count(0)
    assert NAME in page.title()
    assert "hell" not in page.locator("body").inner_text().lower().replace("ohhell-tutor", "")


def test_a_room_from_its_door_to_a_lesson(page, new_page, serve):
    server = serve("dashboard", "--room", "--host", "127.0.0.1", "--max-pages", "2", "--name", NAME)
    assert f"{NAME} tutor is ready" in server.output
    page.goto(urljoin(server.url, "/"))
    expect(page.get_by_role("heading")).to_have_text(f"Welcome to the {NAME} tutor")

    page.goto(server.url)
    expect(page.locator(".oh-brand")).to_have_text(f"{NAME} tutor")
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Learn to play {NAME}")
    assert_named(page)

    lesson = page.context.new_page()
    lesson.goto(urljoin(server.url, "/?page=lesson&lesson=glossary"))
    expect(lesson.locator(".oh-lesson")).to_contain_text("The names of this game include")
    expect(lesson.locator(".oh-brand").first).to_have_text(f"{NAME} tutor")
    assert_named(lesson)

    late = new_page()
    late.goto(server.url)
    expect(late.get_by_role("heading")).to_have_text("The room is full")
    assert_named(late)


def test_jupyterlab_and_its_voila(page, serve, tmp_path):
    server = serve("lab", tmp_path, env={"OHHELL_TUTOR_NAME": NAME})
    page.goto(server.url)
    expect(page.locator(".jp-RenderedMarkdown h1")).to_contain_text(f"Learn to play {NAME}")

    # Binder and JupyterHub run Voilà this way.
    page.goto(server.url.replace("/lab/tree/", "/voila/render/"))
    expect(page.locator("main h1")).to_contain_text(f"Learn to play {NAME}")
    assert_named(page)
