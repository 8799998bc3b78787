"""How the tests and the benchmark start Chromium."""

import shutil

LAUNCH = {
    "executable_path": shutil.which("chromium") or shutil.which("chromium-browser"),
    "args": ["--no-proxy-server", "--disable-gpu", "--disable-software-rasterizer"],
}
PHONE = {"viewport": {"width": 360, "height": 740}}
