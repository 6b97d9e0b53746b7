"""JupyterLab in Chromium, for the benchmarks that need one page on a local server."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager

from tests.browser.rig import Lab, Server, chromium


@contextmanager
def open_lab(**window: int) -> Iterator[Lab]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        chromium() as browser,
        closing(Lab(browser, server, **window)) as lab,
    ):
        yield lab
