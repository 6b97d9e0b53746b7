import pytest

from tests.browser.page.rig import Host, Kernel


@pytest.fixture
def kernel():
    """All pages of a test share it. Afterwards every widget is closed, and no handler or timer may have raised."""
    with Kernel() as kernel:
        yield kernel
    assert kernel.errors == []


@pytest.fixture
def host_with(plain_browser, kernel):
    """`host_with(width=360, has_touch=True, reduced_motion="reduce")` is a new empty page on such a screen.

    Afterwards its console must hold no error, and no request may have left the server.
    """
    hosts = []

    def get(**screen):
        hosts.append(Host(plain_browser, kernel, **screen))
        return hosts[-1]

    yield get
    for host in hosts:
        host.close()
    assert [fault for host in hosts for fault in host.errors + host.outside] == []


@pytest.fixture(scope="session")
def _idle_hosts():
    return []


@pytest.fixture
def host(plain_browser, kernel, _idle_hosts):
    """Like `host_with()`, in half the time: the page is loaded anew in the last test's tab.

    A test that changes the tab itself, by an init script, a fake clock or throttling, takes `host_with()`.
    """
    if _idle_hosts:
        host = _idle_hosts.pop()
        host.visit(kernel)
    else:
        host = Host(plain_browser, kernel)
    size = host.page.viewport_size
    yield host
    if not host.page.is_closed():
        host.let_go()
        host.page.set_viewport_size(size)
        host.page.emulate_media(reduced_motion="no-preference", color_scheme="light")
        _idle_hosts.append(host)
    faults = host.errors + host.outside
    host.errors.clear()
    host.outside.clear()
    assert faults == []


@pytest.fixture
def phone_host(host_with):
    return host_with(width=360, height=740, has_touch=True, device_scale_factor=2)
