"""Build the static site, and serve it from a sub-path of a plain web server."""

import os
import ssl
import subprocess
import sys
import threading
from base64 import b64encode
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

RUNTIME = Path(
    os.environ.get("OHHELL_TUTOR_TEST_RUNTIME", Path(__file__).parents[1] / ".venv/runtime")
)
PATH = "class/7b"
READY = "#tutor > .oh-root[data-outcome]"


def build(root, *options):
    command = [sys.executable, "-m", "ohhell_tutor", "site", root / PATH, *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


class Files(SimpleHTTPRequestHandler):
    """Its server lists what it has `sent`, and drops any request with a `broken` word in it.

    With a `cut` word it stops half way, and it names a length only if it `gives_lengths`.
    """

    def do_GET(self):
        if not any(word in self.path for word in self.server.broken):
            self.server.sent.append(self.path.partition("?")[0])
            super().do_GET()

    def send_header(self, keyword, value):
        if keyword != "Content-Length" or self.server.gives_lengths:
            super().send_header(keyword, value)

    def copyfile(self, source, outputfile):
        data = source.read()
        is_cut = any(word in self.path for word in self.server.cut)
        outputfile.write(data[: len(data) // 2] if is_cut else data)

    def log_message(self, *_):
        pass


def make_certificate(file, host):
    """Write a key with its own certificate. Gives the flag by which Chromium trusts that key."""
    making = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", f"/CN={host}"]
    subprocess.run([*making, "-keyout", file, "-out", file], check=True, capture_output=True)
    key = subprocess.check_output(["openssl", "pkey", "-in", file, "-pubout", "-outform", "der"])
    return f"--ignore-certificate-errors-spki-list={b64encode(sha256(key).digest()).decode()}"


@contextmanager
def served(root, path=f"{PATH}/", origin="http://127.0.0.1", certificate=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=root)) as server:
        if origin.startswith("https:"):
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(certificate)
            server.socket = tls.wrap_socket(
                server.socket, server_side=True, do_handshake_on_connect=False
            )
        server.url = f"{origin}:{server.server_port}/{path}"
        server.sent, server.broken, server.cut, server.gives_lengths = [], (), (), True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def wait_for_offline_copy(page):
    page.locator("#offline", has_text="The offline copy is complete").wait_for(state="attached")
