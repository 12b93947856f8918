import asyncio
import os
from shutil import which

import pytest

from tests.support import needs


@pytest.fixture
def serve(tmp_path):
    """Starts servers on one store. None of them may print an error."""
    from tests.support.web import Server

    servers = []

    def start(*words, **more):
        servers.append(Server(tmp_path / "store", *words, **more))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
    assert [server.errors for server in servers if server.errors] == []


@pytest.fixture
def swap_meet(tmp_path):
    from tests.support.web import write_swap_meet

    return write_swap_meet(tmp_path)


@pytest.fixture
def host(swap_meet):
    from tests.support.hosting import Host

    with asyncio.Runner() as runner:
        opened = Host(swap_meet, runner)
        opened.open()
        yield opened
        opened.close()


@pytest.fixture(scope="module")
def browsers():
    """Two Chromiums. Playwright's event loop must not outlive the module that needs it."""
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        needs.missing("Playwright is not installed. Run: pip install playwright")
    names = [os.environ.get("RULEC_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(which, filter(None, names))), None)
    if path is None:
        needs.missing("Install Chromium (apt install chromium), or set RULEC_CHROMIUM to its path.")
    flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        launched = [playwright.chromium.launch(executable_path=path, args=flags) for _ in "12"]
        yield launched
        for browser in launched:
            browser.close()


@pytest.fixture
def expect(browsers):
    from playwright.sync_api import expect

    from tests.support.web import PATIENCE

    expect.set_options(timeout=PATIENCE * 1000)
    return expect


@pytest.fixture
def visit(browsers):
    """Opens links, in the two browsers by turns. No page may fail or reach for another site."""
    from tests.support.browsing import Visitor

    visitors = []

    def open_(link, **more):
        visitors.append(Visitor(browsers[len(visitors) % 2], link, **more))
        return visitors[-1]

    yield open_
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
