"""Serving a site on this computer, to try it."""

import mimetypes
import os
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from nbgames.site.errors import SiteError
from nbgames.site.folder import RECORD

# Python's own table. The module's functions also ask Windows' registry, where a script may be plain text.
_TYPES = mimetypes.MimeTypes().types_map[True]


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path: Any) -> str:
        return _TYPES.get(Path(path).suffix.lower(), "application/octet-stream")

    def handle(self) -> None:
        with suppress(ConnectionError):  # the page was closed while it loaded
            super().handle()

    def log_message(self, format: str, *arguments: Any) -> None:
        """A visit makes hundreds of requests."""


class SiteServer(ThreadingHTTPServer):
    """Only this computer can reach it."""

    allow_reuse_address = os.name != "nt"  # where it would share the port with a server that is running
    request_queue_size = 64

    def __init__(self, folder: Path, port: int) -> None:
        if not (folder / RECORD).is_file():
            raise SiteError(f"{folder} is not the folder of a site; build one with --site FOLDER")
        try:
            super().__init__(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
        except (OSError, OverflowError) as error:
            raise SiteError(f"cannot serve on port {port} ({error}); give another, such as --port 8765") from None


def serve(folder: Path, port: int) -> None:
    with SiteServer(folder, port) as server, suppress(KeyboardInterrupt):
        print(f"Open http://127.0.0.1:{server.server_port}/ to try {folder}. Ctrl+C stops the server.", flush=True)
        server.serve_forever()
