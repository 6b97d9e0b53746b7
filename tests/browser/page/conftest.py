import pytest

from tests.browser.page.rig import Host, Kernel
from tests.browser.rig import launch


@pytest.fixture(scope="session")
def plain_browser(playwright):
    with launch(playwright.chromium, "--disable-gpu", "--disable-3d-apis") as browser:
        yield browser


@pytest.fixture
def host_with(plain_browser):
    """`host_with(width=360, has_touch=True, reduced_motion="reduce")` is an empty page on such a screen.

    All pages of a test share a kernel. Afterwards no console may hold an error, no request may have left the server,
    and no handler or timer may have raised. Every widget is closed.
    """
    hosts = []

    def get(**screen):
        hosts.append(Host(plain_browser, kernel, **screen))
        return hosts[-1]

    with Kernel() as kernel:
        yield get
        for host in hosts:
            host.close()
    assert [fault for host in hosts for fault in host.errors + host.outside] + kernel.errors == []


@pytest.fixture
def host(host_with):
    return host_with()


@pytest.fixture
def phone_host(host_with):
    return host_with(width=360, height=740, has_touch=True, device_scale_factor=2)
