"""Start a site that carries its runtime, take a hint, and take another with no network.

With Chromium or Chrome installed:

    pip install playwright psutil pytest
    python -m scripts.try_site FOLDER
"""

import sys
from pathlib import Path

from scripts.hosting import browsing, passed
from tests.static_site import served, take_a_hint, wait_for_offline_copy


def main(folder):
    with served(folder, path="") as site, browsing() as new_page:
        page = new_page()
        try:
            take_a_hint(page, site.url)
            passed("the tutor starts, and gives a hint")
            wait_for_offline_copy(page)
            site.broken = ("/",)
            take_a_hint(page, site.url)
            passed("the same, offline")
        except Exception:
            print(page.locator("body").inner_text(), file=sys.stderr)
            raise


if __name__ == "__main__":
    main(Path(sys.argv[1]))
