"""Make a release, and read its zip."""

from hashlib import sha256
from zipfile import ZipFile

from multitext.organizations.permissions import OPERATOR
from multitext.releases.actions import create_release

SOURCE = "Written for this test."
TERMS = {"licence": "CC-BY-4.0", "source_licence": "own", "answers": {"source": SOURCE}}


def release(project, name="v1", **choices):
    return create_release(OPERATOR, project, name, TERMS | choices)


def unzipped(file):
    """The texts by their paths inside the one folder, once their checksums are found to hold."""
    with ZipFile(file) as archive:
        files = {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
    sums = files.pop("SHA256SUMS").decode().splitlines()
    assert sums == [f"{sha256(data).hexdigest()}  {name}" for name, data in files.items()]
    return {name: data.decode() for name, data in files.items()}


def files_of(release):
    with release.file.open("rb") as file:
        return unzipped(file)
