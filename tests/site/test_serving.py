"""`nbgames --serve`."""

import http.client
import re
import subprocess
import sys
from contextlib import closing

import pytest

from nbgames import cli
from nbgames.site.folder import RECORD

TYPES = {
    "a.js": "javascript",
    "a.mjs": "javascript",
    "a.css": "text/css",
    "a.wasm": "application/wasm",
    "": "text/html",
}
# What Python takes from the registry of many a Windows.
COMMAND = """
import mimetypes, nbgames.cli
for suffix in (".js", ".mjs", ".css", ".wasm", ".html"):
    mimetypes.add_type("text/plain", suffix)
nbgames.cli.main()
"""


def test_a_site_is_served_on_loopback_with_true_types_and_a_port_that_is_taken_is_named(tmp_path):
    for name in (RECORD, "index.html", *filter(None, TYPES)):
        (tmp_path / name).touch()
    command = [sys.executable, "-c", COMMAND, "--serve", tmp_path, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1]
            for name, kind in TYPES.items():
                with closing(http.client.HTTPConnection("127.0.0.1", int(port))) as connection:
                    connection.request("GET", f"/{name}")
                    assert connection.getresponse().getheader("Content-Type").endswith(kind)
            with pytest.raises(SystemExit, match=f"cannot serve on port {port} .* give another"):
                cli.main(["--serve", str(tmp_path), "--port", port])
        finally:
            server.terminate()
