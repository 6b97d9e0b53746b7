"""A stock Firefox, driven by Selenium, since Playwright drives only its own build."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

from selenium import webdriver

from tools.environment import GECKODRIVER

# With no names to look up, Firefox reaches only loopback. The rest keeps it from trying.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.enabled": False,
    "toolkit.telemetry.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
}


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"Found no {names[0]}. Put it on PATH, or let `python tools/check.py --all` install it."
    return path


@contextmanager
def display():
    """The name of a virtual screen. On Linux, Firefox has no WebGL without one, even when headless."""
    with subprocess.Popen([program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program("firefox", "firefox-esr"), True
    for argument in ("--headless", "--width=1280", "--height=950"):
        options.add_argument(argument)
    for name, value in PREFERENCES.items():
        options.set_preference(name, value)
    with ExitStack() as running:
        screen = {"DISPLAY": running.enter_context(display())} if sys.platform == "linux" else {}
        service = webdriver.FirefoxService(program("geckodriver", GECKODRIVER), env=os.environ | screen)
        yield running.enter_context(webdriver.Firefox(options, service))
