"""A plain Chromium page on real widgets that live in this process: no Jupyter, no widget manager and no WebGL.

The games show their flat picture there. Their HUDs, cards, keys and messages are the real ones.
"""

import asyncio
import base64
import json
import logging
import secrets
import threading
import traceback
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from unittest import mock

import comm
import ipywidgets
import tornado.httpserver
import tornado.netutil
import tornado.web
import tornado.websocket
import traitlets.log
from jupyter_client.jsonutil import json_default
from playwright.sync_api import expect

from tests.browser.rig import PATIENCE, Tab


class Link(tornado.websocket.WebSocketHandler):
    """The kernel's end of one page's connection. It carries the comms that the page has asked about."""

    def initialize(self, kernel):
        self.kernel = kernel
        self.comms = set()
        self.held, self.kernel_hears = None, False

    def open(self, page):
        self.set_nodelay(True)
        self.kernel.links[page] = self

    def on_message(self, text):
        message = json.loads(text)
        if "echo" in message:
            self._carry(partial(self.kernel.loop.call_soon, self._to_page), text)
        else:
            self.comms.add(message["id"])
            self._carry(self._to_widget, message)

    def publish(self, comm_id, text):
        if comm_id in self.comms:
            self._carry(self._to_page, text)

    def stall(self, kernel_hears):
        self.held, self.kernel_hears = self.held or [], kernel_hears

    def release(self):
        held, self.held = self.held or [], None
        for deliver, message in held:
            deliver(message)

    def _carry(self, deliver, message):
        if self.held is None or (self.kernel_hears and deliver == self._to_widget):
            deliver(message)
        else:
            self.held.append((deliver, message))

    def _to_widget(self, message):
        if target := comm.get_comm_manager().comms.get(message["id"]):
            buffers = [memoryview(base64.b64decode(buffer)) for buffer in message["buffers"]]
            self.kernel.heard.append(message["data"])
            target.handle_msg({"content": {"comm_id": message["id"], "data": message["data"]}, "buffers": buffers})

    def _to_page(self, text):
        if self.ws_connection is not None and not self.ws_connection.is_closing():
            # The page may close before the text is out, which is no fault.
            self.write_message(text).add_done_callback(lambda sent: sent.cancelled() or sent.exception())


class Comm(comm.base_comm.BaseComm):
    def __init__(self, kernel, **options):
        self.kernel = kernel
        super().__init__(**options)

    def publish_msg(self, msg_type, data=None, metadata=None, buffers=None, **keys):
        if msg_type != "comm_open":
            self.kernel.publish(self.comm_id, msg_type, data, buffers or [])


class Faults(logging.Handler):
    """Outside IPython, an exception in a message's handler or in a timer is only logged."""

    def __init__(self, found):
        super().__init__(logging.WARNING)
        self.found = found

    def emit(self, record):
        if record.exc_info:
            self.found.append("".join(traceback.format_exception(record.exc_info[1])))


class Kernel:
    """An event loop in a thread of its own, and a server on loopback. Widgets made while it is open use its comms.

    Attributes:
        heard: The data of each comm message that has come from a page.
        errors: The tracebacks of exceptions in message handlers and timers.
    """

    def __init__(self):
        self.links, self.heard, self.errors = {}, [], []
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, name="kernel", daemon=True)
        self._comms = mock.patch.object(comm, "create_comm", lambda **options: Comm(self, **options))
        self._faults = Faults(self.errors)
        self._logs = [traitlets.log.get_logger(), *map(logging.getLogger, ["asyncio", "tornado.application"])]

    def __enter__(self):
        self._thread.start()
        self._comms.start()
        for log in self._logs:
            log.addHandler(self._faults)
        self.run(self._serve)
        return self

    def __exit__(self, *error):
        self.run(self._close)
        asyncio.run_coroutine_threadsafe(self._server.close_all_connections(), self.loop).result(PATIENCE)
        self._comms.stop()
        for log in self._logs:
            log.removeHandler(self._faults)
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()

    def _serve(self):
        secret = secrets.token_hex(16)
        files = {"path": Path(__file__).parent, "default_filename": "host.html"}
        routes = [
            (rf"/{secret}/(\w+)/comms", Link, {"kernel": self}),
            (rf"/{secret}/\w+/(|host\.js)", tornado.web.StaticFileHandler, files),
        ]
        [socket] = tornado.netutil.bind_sockets(0, "127.0.0.1")
        self._server = tornado.httpserver.HTTPServer(tornado.web.Application(routes))
        self._server.add_socket(socket)
        self.url = f"http://127.0.0.1:{socket.getsockname()[1]}/{secret}"

    def _close(self):
        self._server.stop()
        for widget in list(ipywidgets.widgets.widget._instances.values())[::-1]:
            if isinstance(widget.comm, Comm):
                widget.close()
        for link in self.links.values():
            link.close()

    def run(self, function, *arguments, **options):
        """Call `function` on the loop, as a cell would: timers and the page's messages wait for it."""

        async def cell():
            return function(*arguments, **options)

        return asyncio.run_coroutine_threadsafe(cell(), self.loop).result(PATIENCE)

    def publish(self, comm_id, kind, data, buffers):
        links = [link for link in list(self.links.values()) if comm_id in link.comms]
        if links:
            buffers = [base64.b64encode(buffer).decode() for buffer in buffers]
            message = {"id": comm_id, "kind": kind, "data": data, "buffers": buffers}
            text = json.dumps(message, default=json_default, allow_nan=False)
            for link in links:
                self.loop.call_soon_threadsafe(link.publish, comm_id, text)


class Host(Tab):
    """One browser page on a `Kernel`. It takes a `width`, a `height` and the options of a Playwright context."""

    def __init__(self, browser, kernel, **screen):
        super().__init__(browser, kernel, **screen)
        self.visit(kernel)

    def visit(self, kernel):
        """Load an empty page. On the same kernel that is a reload, after which `view` shows a widget again."""
        self.keep_to(kernel)
        self.kernel, self.run = kernel, kernel.run
        self._name = secrets.token_hex(4)
        self.page.goto(f"{kernel.url}/{self._name}/")

    def let_go(self):
        """Lift every key and the mouse's button. Playwright remembers them from page to page."""
        for code in self.page.evaluate("[...host.keysDown]"):
            self.page.keyboard.up(code)
        self.page.mouse.move(0, 0)
        self.page.mouse.up()

    @property
    def link(self):
        return self.kernel.links[self._name]

    def show(self, make, *arguments, **options):
        """Call `make` on the kernel's loop, which its timer then uses, and show the widget. Returns it and its root."""
        widget = self.run(make, *arguments, **options)
        return widget, self.view(widget)

    def view(self, widget):
        """Show one more view of a widget from `show`, and wait for the picture of each game in it.

        Returns a game's root; for anything else, such as a box, the element around it.
        """
        number = self._await(f"host.show({widget.model_id!r})")
        output = self.page.locator("main > .output").nth(number)
        for game in output.locator(".nbgames").all():
            game.evaluate("root => root.scrollIntoView({block: 'nearest'})")
            expect(game.locator(".nbg-flat").first).to_be_visible()
        self.settle()
        root = output.locator(":scope > * > .nbgames")
        return root if root.count() else output

    def settle(self):
        """Wait until the kernel has handled all that the page has sent, and the page all the answers.

        Each change draws a flat picture, so a burst of input can wait long enough to be dropped as too old.
        """
        self._await("host.echo()")

    def _await(self, promise):
        late = f"new Promise((_, fail) => setTimeout(() => fail(new Error('no answer')), {PATIENCE * 1000}))"
        return self.page.evaluate(f"Promise.race([{promise}, {late}])")

    def remove(self, number):
        """Take away the view that was shown as this page's `number`th, from 0, as clearing an output does."""
        self.page.evaluate("number => host.remove(number)", number)

    def stall(self, kernel_hears=False):
        """Hold the messages to the page, and those from it unless `kernel_hears`, until `release`. Timers run on."""
        self.run(self.link.stall, kernel_hears)

    def release(self):
        self.run(self.link.release)

    @contextmanager
    def stalled(self, kernel_hears=False):
        self.stall(kernel_hears)
        try:
            yield
        finally:
            self.release()
