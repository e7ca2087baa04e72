"""Launches Chromium for the page's tests and benchmark."""

import os
import shutil
from contextlib import closing, contextmanager

# Chromium renders its own toolbar in extra processes for each context, which triples a context's CPU time.
_TOOLBAR_FEATURES = (
    *("InitialWebUI", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess", "WebUIReloadButton"),
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
)
# Only the last --disable-features applies, so these are repeated from Playwright's own.
_PLAYWRIGHT_DISABLED_FEATURES = (
    *("AimEnabled", "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades"),
    *("HttpsFirstBalancedModeAutoEnable", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("AvoidCorsURLLoaderRestartOnRedirect", "OptimizationHints", "PaintHolding", "PreconnectToSearch"),
)


def find_chromium():
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@contextmanager
def launch_chromium():
    """Launch the system's Chromium with name resolution disabled, so that it reaches only loopback."""
    from playwright.sync_api import sync_playwright

    flags = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    disabled_features = ",".join(_TOOLBAR_FEATURES + _PLAYWRIGHT_DISABLED_FEATURES)
    flags += ["--disable-gpu", f"--disable-features={disabled_features}"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=flags, chromium_sandbox=os.geteuid() != 0
        )
        with closing(browser):
            yield browser
