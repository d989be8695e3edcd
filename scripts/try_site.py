"""Start a site that carries its runtime, take a hint, and then ask the coach with no network.

With Chromium or Chrome installed:

    pip install playwright psutil pytest
    python -m scripts.try_site FOLDER
"""

import re
import sys
from pathlib import Path

from playwright.sync_api import expect

from scripts.hosting import browsing, passed, press
from tests.static_site import served, wait_for_offline_copy


def main(folder):
    with served(folder, path="") as site, browsing() as new_page:
        page = new_page()
        try:
            page.goto(f"{site.url}?page=game&start=quick")
            press(page, "Hint")
            expect(page.get_by_role("status")).to_contain_text(re.compile("coach would|can only"))
            passed("the tutor starts, and gives a hint")
            wait_for_offline_copy(page)
            site.broken = ("/",)
            page.goto(f"{site.url}?page=kitchen")
            press(page, "Ask the coach")
            expect(page.get_by_role("status")).to_contain_text("The coach would")
            passed("it starts offline, and gives advice")
        except Exception:
            print(page.locator("body").inner_text(), file=sys.stderr)
            raise


if __name__ == "__main__":
    main(Path(sys.argv[1]))
