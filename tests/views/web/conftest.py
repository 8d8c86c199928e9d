from types import SimpleNamespace

import pytest
from browsing import IS_READY, NOT_READY, PATIENCE_MS, chromium, serving, started
from tabs import open_tab  # noqa: F401 - a fixture

from ichigo.cli import main

LAPTOP = {"viewport": {"width": 1366, "height": 660}}


@pytest.fixture(scope="module")
def browser():
    if not IS_READY:
        pytest.skip(NOT_READY)
    with chromium() as launched:
        yield launched


@pytest.fixture
def site(browser, tmp_path):
    """Exported under a sub-path. A console error or a request to another host fails the test."""
    faults, contexts = [], []

    def export(*words):
        assert main(["web", *map(str, words), "--export", str(tmp_path / "host/class/3b")]) == 0

    def visitor(**options):
        contexts.append(context := browser.new_context(**LAPTOP | options))
        context.set_default_timeout(PATIENCE_MS)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.on("console", lambda it: it.type == "error" and faults.append(it.text))
        context.on("weberror", lambda it: faults.append(it.error))
        context.on("request", lambda it: it.url.startswith(address) or faults.append(it.url))
        return context

    def visit(context=None, fragment="", stays_in_player=False):
        (page := (context or visitor()).new_page()).goto(address + fragment)
        way_in = started(page).locator("[data-action=workbench]")
        if way_in.is_visible() and not stays_in_player:
            way_in.click()
            way_in.wait_for(state="hidden")
        return page

    with serving(tmp_path / "host") as server:
        address = f"http://127.0.0.1:{server.server_port}/class/3b/"
        folder = tmp_path / "host/class/3b"
        yield SimpleNamespace(**locals())
        for context in contexts:
            context.close()
    assert faults == []
