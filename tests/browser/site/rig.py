"""A plain web host on loopback, and a pupil's browser on a site that `nbgames --site` has built."""

import hashlib
import io
import json
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL
from playwright.sync_api import expect

from tests.browser.rig import PATIENCE, Lab, Tab

START = 4 * PATIENCE * 1000  # milliseconds in which Python must have started


class Host(ThreadingHTTPServer):
    """Python's own static server, which notes what it could not find, and lets a test run code in the kernel.

    Like GitHub Pages, it lets a browser keep each file for ten minutes.
    """

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            pass

        def end_headers(self):
            self.send_header("Cache-Control", "max-age=600")
            super().end_headers()

        def send_head(self):
            if not self.path.endswith("/lab/jupyter-lite.json"):
                return super().send_head()
            settings = json.loads(Path(self.translate_path(self.path)).read_bytes())
            settings["jupyter-config-data"]["exposeAppInBrowser"] = True
            self.send_response(200)
            self.end_headers()
            return io.BytesIO(json.dumps(settings).encode())

        def send_error(self, code, *arguments):
            if self.path != "/favicon.ico":  # the browser's own idea
                self.server.missing.append(self.path)
            super().send_error(code, *arguments)

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(self.Handler, directory=folder))
        self.url, self.missing = f"http://127.0.0.1:{self.server_port}", []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class Pupil(Lab):
    """Has all of a `Lab` that needs no Jupyter server, on a small laptop's screen."""

    def __init__(self, browser, host, **options):
        Tab.__init__(self, browser, host, **{"width": 1366, "height": 657} | options)

    def wait_for_arcade(self):
        expect(self.page.locator(".nbg-header")).to_be_visible(timeout=START)

    def close(self):
        Tab.close(self)


def stand_in_for_cdn(pupil, runtime):
    """Answer for Pyodide's official host from a local runtime, with an empty wheel as matplotlib.

    Returns the list of the files that are asked for, which grows.
    """
    with zipfile.ZipFile(wheel := io.BytesIO(), "w") as archive:
        archive.writestr("matplotlib-0.dist-info/METADATA", "Metadata-Version: 2.1\nName: matplotlib\nVersion: 0\n")
    lock, asked = json.loads((runtime / "pyodide-lock.json").read_bytes()), []
    plots = lock["packages"]["matplotlib"]
    plots.update(depends=[], sha256=hashlib.sha256(wheel.getvalue()).hexdigest())
    made = {"pyodide-lock.json": json.dumps(lock), plots["file_name"]: wheel.getvalue()}

    def answer(route):
        asked.append(name := route.request.url.removeprefix(f"{PYODIDE_CDN_URL}/"))
        kind = {".mjs": "text/javascript", ".wasm": "application/wasm"}.get(Path(name).suffix)
        body = made.get(name) or (runtime / name).read_bytes()
        route.fulfill(body=body, content_type=kind, headers={"Access-Control-Allow-Origin": "*"})

    pupil.context.route(f"{PYODIDE_CDN_URL}/*", answer)
    return asked
