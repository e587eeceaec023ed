"""A headless browser that can reach no host."""

import os
import shutil
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service


def start_chromium(*more_flags: str) -> Any:
    options: Any = webdriver.ChromeOptions()
    for flag in ("headless", "disable-gpu", "disable-dev-shm-usage", "disable-quic",
                 "disable-component-update", "disable-background-networking",
                 "host-resolver-rules=MAP * ~NOTFOUND", *more_flags,
                 *(["no-sandbox"] if os.geteuid() == 0 else [])):  # It will not start as root otherwise.
        options.add_argument("--" + flag)
    return webdriver.Chrome(service=Service(str(shutil.which("chromedriver"))), options=options)
