"""A real Jupyter server on loopback, a real Chromium, and a notebook that tests drive as a user would."""

import ast
import io
import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from PIL import Image
from playwright.sync_api import expect, sync_playwright

PATIENCE = 40  # seconds; generous, since software WebGL on two busy cores is slow
expect.set_options(timeout=PATIENCE * 1000)

# Each new window loads the address bar's two popups, which costs more than most tests do. Chromium takes only the last
# list of features, so the rest are those that Playwright would have turned off.
UNWANTED = """WebUIOmniboxPopup WebUIOmniboxAimPopup
    AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose
    HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter NetworkTimeServiceQuerying OptimizationHints
    PaintHolding PreconnectToSearch SuppressFullscreenFromUnfocusedView TcpPortRandomizationWin
    ThirdPartyStoragePartitioning"""
CHROMIUM_FLAGS = [
    f"--disable-features={','.join(UNWANTED.split())}",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]
# Without a graphics card, the flags above have all of a page drawn by an emulated one. These leave it only WebGL.
DRAW_ON_THE_CPU = ["--disable-gpu-compositing", "--disable-gpu-rasterization", "--disable-accelerated-2d-canvas"]
LAB_SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False, "confirmClosingDocument": False},
}


def until(condition, what="the condition", seconds=PATIENCE):
    """Wait for `condition()` to be true, and return it."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"{what} did not hold within {seconds} s"
        time.sleep(0.05)
    return value


def launch(browser_type, *flags):
    """The Chromium of NBGAMES_CHROMIUM or on PATH, or else Playwright's own. With none, this fails."""
    names = [os.environ.get("NBGAMES_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    return browser_type.launch(executable_path=path, args=[*CHROMIUM_FLAGS, *flags])


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright, launch(playwright.chromium, *flags) as browser:
        yield browser


class Server:
    """JupyterLab, or the server that `program` starts, with all its settings and files in `folder`."""

    def __init__(
        self, folder, program=(sys.executable, "-m", "jupyterlab"), options=("--expose-app-in-browser",), **variables
    ):
        self.folder = Path(folder)
        self.root = self.folder / "notebooks"
        self.root.mkdir(parents=True, exist_ok=True)
        self.token = secrets.token_hex(16)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        for plugin, values in LAB_SETTINGS.items():
            self.configure(plugin, values)
        homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        environment = os.environ | variables | {name: str(self.folder / name.lower()) for name in homes}
        environment["JUPYTERLAB_SETTINGS_DIR"] = str(self.folder / "settings")
        environment["JUPYTER_TOKEN"] = self.token
        command = [*program, "--no-browser", f"--port={port}", "--ServerApp.port_retries=0", *options]
        command += ["--ServerApp.ip=127.0.0.1", "--ServerApp.allow_root=True", "--LabApp.extension_manager=readonly"]
        self.log = self.folder / "server.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, cwd=self.root, env=environment, stdout=log, stderr=log)
        try:
            until(self._answers, "the server's start", 3 * PATIENCE)
        except BaseException:
            self.close()
            raise

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            self.api("kernels")
        except urllib.error.HTTPError:
            return True
        except OSError:
            return False
        return True

    def configure(self, plugin, values):
        """Write JupyterLab's settings for a plugin; pages that are opened afterwards use them."""
        path = self.folder / "settings" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.url}/api/{path}", method=method, headers=headers)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
            return json.loads(reply.read() or "null")

    def write(self, *cells, kernel="python3"):
        """Save a new notebook with these code cells, and return its name."""
        name = f"n{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells or [""]])
        notebook.metadata.kernelspec = {"name": kernel, "display_name": "Python 3", "language": "python"}
        nbformat.write(notebook, self.root / name)
        return name

    def end_session(self, name):
        """Shut down a notebook's kernel."""
        for session in self.api("sessions"):
            if session["path"] == name:
                self.api(f"sessions/{session['id']}", "DELETE")

    def close(self):
        self.process.terminate()
        try:
            self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()


class Tab:
    """A browser page that notes its console errors, and refuses and notes each request that leaves the server."""

    def __init__(self, browser, server, width=1280, height=860, **context):
        self.context = browser.new_context(viewport={"width": width, "height": height}, **context)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.errors, self.outside = [], []
        self.server = None
        self.keep_to(server)
        self.page = self.context.new_page()
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(f"{error}\n{error.stack}"))

    def keep_to(self, server):
        if server is not self.server:
            self.server = server
            self.context.unroute_all()
            self.context.route(re.compile(f"^(?!{re.escape(server.url)}|blob:|data:)"), self._refuse)

    def _refuse(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def game(self, name=None):
        """The roots of the games on the page."""
        return self.page.locator(f'.nbgames[data-game="{name}"]' if name else ".nbgames")

    def close(self):
        self.context.close()


def pixels(locator):
    """A screenshot of an element, as a Pillow image, without the prompts that come and go with a game's focus."""
    style = ".nbg-prompt { opacity: 0 !important } .wl-resume, .nbg-resume-note { display: none !important }"
    return Image.open(io.BytesIO(locator.screenshot(style=style))).convert("RGB")


class Lab(Tab):
    """A notebook in JupyterLab, with a kernel of its own. Requests that match the pattern `missing` fail."""

    PANEL = "window.jupyterapp.shell.currentWidget"

    def __init__(self, browser, server, name=None, missing=None, **options):
        super().__init__(browser, server, **options)
        if missing:
            self.context.route(missing, lambda route: route.abort())
        self.name = name or server.write()
        self.visit()

    def visit(self):
        """Load the page on the saved notebook. A kernel that the notebook already has lives on."""
        server = self.server
        self.page.goto(f"{server.url}/lab/workspaces/{secrets.token_hex(4)}/tree/{self.name}?token={server.token}")
        self.wait_for_kernel()
        self.page.evaluate("window.jupyterapp.shell.collapseLeft()")
        self.errors.clear()  # JupyterLab's own start is not ours to judge

    def open(self, name=None):
        """Put another notebook, with a new kernel, in place of this one."""
        self.page.evaluate("[...window.jupyterapp.shell.widgets('main')].forEach(widget => widget.dispose())")
        self._end_session()
        self.name = name or self.server.write()
        self.visit()  # a new page, since a dialog about the old kernel may be on its way

    def wait_for_kernel(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'", timeout=PATIENCE * 3000)
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.run("pass")

    def settle(self, function, argument=None, seconds=6 * PATIENCE):
        """`page.evaluate` for a promise, with a deadline: a reply that is lost with the connection never comes."""
        late = f"setTimeout(() => fail(new Error('no answer within {seconds} s')), {seconds * 1000})"
        script = f"""argument => new Promise((done, fail) => {{
            const timer = {late};
            ({function})(argument).then(done, fail).finally(() => clearTimeout(timer));
        }})"""
        return self.page.evaluate(script, argument)

    def command(self, name, **arguments):
        """Run one of JupyterLab's commands, and wait for its end."""
        self.settle("async ([n, a]) => { await window.jupyterapp.commands.execute(n, a); }", [name, arguments])

    def run(self, code, wait=True):
        """Run Python in the kernel without touching the page or its focus, and return what it printed."""
        script = f"""async ([code, wait]) => {{
            const future = {self.PANEL}.sessionContext.session.kernel.requestExecute({{code, store_history: false}});
            let out = "";
            future.onIOPub = ({{content}}) => {{ out += content.text ?? ""; }};
            if (!wait) return {{out}};
            const {{content}} = await future.done;
            return {{out, error: content.status === "ok" ? null : (content.traceback ?? [content.status]).join("\\n")}};
        }}"""
        result = self.settle(script, [code, wait])
        assert not result.get("error"), result["error"]
        return result["out"]

    def value(self, expression):
        """The value of a Python expression whose repr is a literal."""
        return ast.literal_eval(self.run(f"print(repr(({expression})))").strip().splitlines()[-1])

    def until(self, expression):
        """Wait for a Python expression to be true."""
        until(lambda: self.value(f"bool({expression})"), expression)

    def cell(self, code, wait=True):
        """Type `code` into a new last cell and run it. Returns the cell."""
        self.page.evaluate(
            f"""(source) => {{
                const notebook = {self.PANEL}.content, cells = notebook.model.sharedModel;
                if (cells.cells.at(-1).getSource()) cells.addCell({{cell_type: "code", metadata: {{trusted: true}}}});
                cells.cells.at(-1).setSource(source);
                notebook.activeCellIndex = cells.cells.length - 1;
            }}""",
            code,
        )
        if wait:
            self.command("notebook:run-cell")
        else:
            self.page.evaluate("void window.jupyterapp.commands.execute('notebook:run-cell')")
        return self.page.locator(".jp-Notebook .jp-Cell").last

    def sources(self):
        """The type and the text of each cell."""
        return self.page.evaluate(f"{self.PANEL}.content.model.sharedModel.cells.map(c => [c.cell_type, c.source])")

    def clear(self):
        """Close every widget and leave one empty cell."""
        self.run("import ipywidgets; [w.close() for w in list(ipywidgets.widgets.widget._instances.values())[::-1]]")
        self.page.evaluate(
            f"""() => {{
                const cells = {self.PANEL}.content.model.sharedModel, count = cells.cells.length;
                cells.addCell({{cell_type: "code", metadata: {{trusted: true}}}});
                cells.deleteCellRange(0, count);
            }}"""
        )

    def show(self, code):
        """Run a cell that shows a game, scroll to it and wait until it is drawn. Returns the game's root."""
        cell = self.cell(f"import nbgames\nfrom nbgames import agents, rules\n{code}")
        failure = cell.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
        game = cell.locator(".nbgames").last
        expect(game.or_(failure).first).to_be_attached()
        assert game.count(), failure.all_inner_texts()
        game.evaluate("root => root.scrollIntoView({block: 'center'})")
        expect(cell.locator(".nbgames[data-drawn], .nbgames[data-flat]").last).to_be_visible()
        return self.game().nth(self.game().count() - 1)

    def close(self):
        super().close()
        self._end_session()

    def _end_session(self):
        self.server.end_session(self.name)
