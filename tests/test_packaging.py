"""The wheel is the whole product: it works with no checkout beside it."""

import re
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from tests.product import LOOPBACK, Product

CHECKOUT = Path(__file__).parents[1]


def output_of(*command, cwd=CHECKOUT):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the source archive, so a file that either of them drops is missed."""
    folder = tmp_path_factory.mktemp("dist")
    output_of(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder)
    [built] = folder.glob("*.whl")
    return built


@pytest.fixture
def installed(wheel, tmp_path):
    """The wheel's command, in an environment that borrows the dependencies from this one."""
    folder = tmp_path / "venv"
    venv.create(folder, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", folder]
    output_of(*pip, "install", "--no-deps", "--no-index", wheel)
    # Python reads no .pth file in a folder that a .pth file adds, so the checkout stays hidden.
    [packages] = folder.glob("lib/python*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    show = "import multitext; print(*multitext.__path__)"
    found = output_of(folder / "bin/python", "-c", show, cwd=tmp_path).strip()
    assert Path(found).samefile(packages / "multitext")
    return folder / "bin/multitext"


def test_the_wheel_holds_every_file_of_the_source_roots(wheel):
    tracked = output_of("git", "ls-files", "-z", ":(glob)*/multitext/**").split("\0")[:-1]
    expected = {path.partition("/")[2] for path in tracked}
    assert {".py", ".html", ".css", ".js"} <= {Path(path).suffix for path in expected}

    with zipfile.ZipFile(wheel) as archive:
        assert expected - set(archive.namelist()) == set()


def test_the_installed_wheel_serves_the_demo_with_its_stylesheets(installed, tmp_path):
    with Product(tmp_path, installed) as product:
        product.serve("--demo")

        with LOOPBACK.open(product.url, timeout=60) as page:
            stylesheets = re.findall(r'href="(/[^"]+\.css)"', page.read().decode())
        assert stylesheets
        for path in stylesheets:
            status, content = product.request(path)
            assert status == 200, path
            assert b"{" in content, path
