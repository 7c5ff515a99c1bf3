"""A folder on a plain host of its own, and real browsers to visit it. The benchmark uses these too."""

import shutil
import threading
from contextlib import ExitStack, closing, contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
NPM = shutil.which("npm")
PATIENCE = 120_000  # milliseconds
DESKTOP = {"viewport": {"width": 1280, "height": 760}}
PHONE = {
    "viewport": {"width": 390, "height": 720},
    "is_mobile": True,
    "has_touch": True,
    "device_scale_factor": 2,
}


class PlainHost(SimpleHTTPRequestHandler):
    """It does not know what WebAssembly is."""

    extensions_map = {".wasm": "application/octet-stream", ".js": "text/javascript"}

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    """The folder's address, which is not at its host's root."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(PlainHost, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()


@contextmanager
def browsers():
    """It gives a function that gives "chromium" or "firefox", which is started when it is first wanted."""
    from playwright.sync_api import sync_playwright

    @cache
    def browser(name):
        if name == "firefox":  # as users have it, and not Playwright's own build
            launched = playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX)
        else:
            launched = playwright.chromium.launch(executable_path=CHROMIUM)
        return closing_all.enter_context(closing(launched))

    with sync_playwright() as playwright, ExitStack() as closing_all:
        yield browser


def first_visit(folder):
    """The files that a player downloads."""
    never = "spares.zip", "LICENCES.txt", ".d.ts"
    return [path for path in folder.rglob("*") if path.is_file() and not path.name.endswith(never)]


def on_show(page):
    page.wait_for_selector("#turn:visible")
    seats = page.locator(".seat, .bet > :not(.swept)").all_text_contents()
    return page.inner_text("#stakes"), seats, page.inner_text("#middle")


def play_to(page, stop, press):
    """Make a move at each turn, until the selector shows."""
    stop, turn = page.locator(stop), page.locator("#turn:visible:not([disabled])")
    while stop.or_(turn).first.wait_for() or not stop.count():
        told = page.inner_text("#log")
        press()
        page.wait_for_function("told => log.innerText !== told", arg=told)
