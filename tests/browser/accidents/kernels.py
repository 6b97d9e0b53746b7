"""Other releases of ipykernel, as kernels of the shared server."""

import json
import os
import subprocess
import sys
from pathlib import Path

import ipykernel

# From 7.4 on, ipykernel may route a message that is sent to a subshell back to the main shell.
NO_SUBSHELLS, HEARS_ON_A_SUBSHELL = "6.29.5", "7.1.0"

# 7.1 sends its replies past the stream that reads the requests, which now and then never wakes again.
# https://github.com/ipython/ipykernel/issues/1554
MENDED = """
from ipykernel.kernelapp import IPKernelApp as App
from ipykernel.subshell_manager import SubshellManager
SubshellManager._send_on_shell_channel = lambda _, reply: App.instance().kernel.shell_stream.send_multipart(reply)
App.launch_instance()
"""


def kernel_of(server, version):
    """The name of a kernel with this version of ipykernel, which is installed on first use."""
    name = f"ipykernel-{version}"
    folder = Path(server.folder, "jupyter_data_dir", "kernels", name)
    if not (folder / "kernel.json").exists():
        install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--no-deps", "--target", folder / "lib"]
        subprocess.run([*install, f"ipykernel=={version}", "nest-asyncio==1.6.0"], check=True)
        launcher = ["-c", MENDED] if version == HEARS_ON_A_SUBSHELL else ["-m", "ipykernel_launcher"]
        command = [sys.executable, *launcher, "-f", "{connection_file}"]
        path = os.pathsep.join(filter(None, [str(folder / "lib"), os.environ.get("PYTHONPATH")]))
        spec = {"argv": command, "display_name": name, "language": "python", "env": {"PYTHONPATH": path}}
        (folder / "kernel.json").write_text(json.dumps(spec))
    return name


def open_on(lab, version):
    """Put a notebook on this ipykernel into the page, which sends widgets' messages to a subshell if there are any."""
    server, plugin = lab.server, "@jupyterlab/apputils-extension/kernels-settings"
    name = server.write(kernel="python3" if version == ipykernel.__version__ else kernel_of(server, version))
    server.configure(plugin, {"commsOverSubshells": "perCommTarget"})
    try:
        lab.open(name)
    finally:
        server.configure(plugin, {})
    assert lab.value("__import__('ipykernel').__version__") == version
