"""Debian's Chromium on an exported site, for the tests and the benchmark."""

import shutil
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from ichigo.views.web.site import CORTEX, PYODIDE

PATIENCE_MS = 90_000
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
IS_READY = bool(CHROMIUM) and PYODIDE.archive.exists() and CORTEX.archive.exists()
NOT_READY = "needs chromium, and `ichigo web` to have been run once"


class _PlainHost(SimpleHTTPRequestHandler):
    """It knows no newer type than JavaScript."""

    def guess_type(self, path):
        # A bare Pyodide, which the benchmark starts, does need its type.
        is_known = path.endswith((".html", ".js", ".css", ".svg")) or "/bare/" in path
        return super().guess_type(path) if is_known else "application/octet-stream"

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_PlainHost, directory=folder)) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    # Chromium itself would ask other hosts for updates.
    arguments = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=arguments)


def started(page):
    page.locator("#speed:not(:empty)").wait_for(state="attached", timeout=PATIENCE_MS)
    return page


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+v")


def expect(locator):
    from playwright.sync_api import expect  # the default tests are collected without it

    return expect(locator)


def shows(page, text):
    expect(page.locator("#screen-text")).to_contain_text(text)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).filter(visible=True).last


def lines(page):
    return page.locator(".line:not(:last-child)")
