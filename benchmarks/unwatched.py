"""A notebook in a Chromium that no debugger records. Playwright keeps every request and console line of its pages."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import psutil
from playwright.sync_api import sync_playwright
from websocket import WebSocket, create_connection

from tests.browser.rig import CHROMIUM_FLAGS, until

PATIENCE = 600  # seconds; a long run may be given the lowest priority
SESSION = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session"
READY = f"{SESSION}?.kernel?.connectionStatus === 'connected' && !document.querySelector('#jupyterlab-splash')"
ASK_KERNEL = f"""code => new Promise((resolve) => {{
    const future = {SESSION}.kernel.requestExecute({{code, store_history: false}});
    future.onIOPub = ({{content}}) => content.text && resolve(content.text);
}})"""


class Unwatched:
    """One page. It is asked questions over the DevTools protocol, and reports no event."""

    def __init__(self, socket: WebSocket, process: psutil.Process) -> None:
        self._socket, self._process, self._count = socket, process, 0
        targets = self.call("Target.getTargets")["targetInfos"]
        page = next(target["targetId"] for target in targets if target["type"] == "page")
        self._session = self.call("Target.attachToTarget", targetId=page, flatten=True)["sessionId"]

    def call(self, method: str, **params: Any) -> Any:
        self._count += 1
        session = {} if method.startswith("Target.") else {"sessionId": self._session}
        self._socket.send(json.dumps({"id": self._count, "method": method, "params": params} | session))
        while (reply := json.loads(self._socket.recv())).get("id") != self._count:
            pass
        if "error" in reply or "exceptionDetails" in reply["result"]:
            raise RuntimeError(f"{method} failed: {reply}")
        return reply["result"]

    def evaluate(self, expression: str) -> Any:
        result = self.call("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        return result["result"].get("value")

    def value(self, expression: str) -> Any:
        """The value of a Python expression in the notebook's kernel, as JSON carries it."""
        code = f"print(__import__('json').dumps(({expression})))"
        return json.loads(self.evaluate(f"({ASK_KERNEL})({json.dumps(code)})"))

    def processes(self) -> list[psutil.Process]:
        return [self._process, *self._process.children(recursive=True)]


def _executable() -> str:
    names = [os.environ.get("NBGAMES_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    with sync_playwright() as playwright:
        return playwright.chromium.executable_path


@contextmanager
def unwatched(server: Any, cell: str, width: int, height: int) -> Iterator[Unwatched]:
    """A notebook of one cell on a `Server`, which has been run."""
    profile = server.folder / "chromium"
    flags = ["--headless", "--no-sandbox", "--disable-extensions", f"--window-size={width},{height}"]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    flags += ["--remote-debugging-port=0", f"--user-data-dir={profile}"]
    command = [_executable(), *CHROMIUM_FLAGS, *flags, "about:blank"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as browser:
        try:
            address = profile / "DevToolsActivePort"
            port, path = until(
                lambda: address.exists() and address.read_text().split(), "the browser's start", PATIENCE
            )
            socket = create_connection(f"ws://127.0.0.1:{port}{path}", PATIENCE, suppress_origin=True)
            with closing(socket):
                page = Unwatched(socket, psutil.Process(browser.pid))
                page.call("Emulation.setFocusEmulationEnabled", enabled=True)
                page.call("Page.navigate", url=f"{server.url}/lab/tree/{server.write(cell)}?token={server.token}")
                until(lambda: page.evaluate(READY), "the kernel's start", PATIENCE)
                page.evaluate("jupyterapp.shell.collapseLeft(); jupyterapp.commands.execute('notebook:run-cell')")
                yield page
        finally:
            browser.terminate()
