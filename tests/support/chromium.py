import shutil

NAMES = ["chromium", "chromium-browser", "google-chrome"]
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def executable():
    """The Chromium on PATH, or None for Playwright's own."""
    return next(filter(None, map(shutil.which, NAMES)), None)


def headless():
    """The headless shell needs a third of the full browser's processor time."""
    return shutil.which("chromium-headless-shell") or executable()


def launch(playwright, *flags):
    return playwright.chromium.launch(executable_path=headless(), args=flags)
