"""One campaign from import to export. Each stage yields the rows of a table."""

import time
from tempfile import TemporaryDirectory

from benchmarks.meters import Client, command_cost, resident_memory
from benchmarks.team import Device

ORG = "bench"
FORMATS = ("lines", "jsonl", "csv")
SINGLES, BATCHES, BATCH = 200, 10, 50
MIN_SEGMENTS = SINGLES + (BATCHES + 1) * BATCH  # the last sync is topped up too


class Scenario:
    def __init__(self, product, files, target, sources):
        self.product, self.files, self.target = product, files, target
        product.run("org", "create", ORG)
        profile = ("--language", target, "--sources", sources)
        roles = {"owner": ("--role", "owner"), "translator": profile} | {
            f"reviewer-{level}": (*profile, "--no-translate", "--verifier-level", level)
            for level in (1, 2, 3)
        }
        tokens = [product.member(ORG, name, *options) for name, options in roles.items()]
        product.serve()
        self.api, *self.team = (Client(product, ORG, token) for token in tokens)

    def bulk(self):
        """Rows of (operation, the command's cost, the API's seconds)."""
        yield "Start-up (`org list`)", self._command("org", "list"), None
        yield (
            "Import",
            self._command("dataset", "import", f"{ORG}/corpus", *self.files),
            self.api.upload("datasets/", self.files, slug="uploaded"),
        )
        yield from self._exports("dataset", "corpus")
        spare = {"slug": "spare", "dataset": "uploaded", "target": self.target}
        options = ("--dataset", "corpus", "--target", self.target, "--grace", 0)
        yield (
            "Create a project",
            self._command("project", "create", f"{ORG}/campaign", *options),
            self.api.post("projects/", **spare)[0],
        )
        self.product.run("project", "delete", f"{ORG}/spare", "--yes")

    def work(self, translations):
        """Rows of (operation, each request's seconds). The campaign is finished afterwards."""
        devices = [Device(client, translations) for client in self.team]
        for role, device in zip(("translator", "reviewer"), devices, strict=False):
            device.sync()
            yield f"Submit and next, {role}", [device.sync(1) for _ in range(SINGLES)]
            yield f"Batch of {BATCH}, {role}", [device.sync(BATCH) for _ in range(BATCHES)]
            yield f"Idle sync, {role}", [device.sync() for _ in range(SINGLES)]
        for device in devices:
            device.finish()
        [status] = self.product.json("report", "status", ORG)
        assert status["finished"] == status["segments"], status
        yield "Idle sync, no work left", [devices[1].sync() for _ in range(SINGLES)]

    def results(self):
        """Rows like those of `bulk`, for the finished campaign."""
        yield from self._exports("project", "campaign")
        for report, subject, path in [
            ("status", ORG, "reports/status/"),
            ("edits", f"{ORG}/campaign", "reports/edits/campaign/"),
            ("work", ORG, "reports/work/"),
        ]:
            cost = self._command("report", report, subject, "--json")
            yield f"Report: {report}", cost, self.api.get(path)

    def idle_memory(self):
        time.sleep(3)  # for the worker and beat to finish starting
        return resident_memory(self.product.server)

    def _exports(self, kind, slug):
        for format in FORMATS:
            with TemporaryDirectory(dir=self.product.folder) as folder:
                options = ("--format", format, "--output", f"{folder}/export")
                cost = self._command(kind, "export", f"{ORG}/{slug}", *options)
            seconds = self.api.get(f"{kind}s/{slug}/export/?format={format}")
            yield f"Export the {kind}: {format}", cost, seconds

    def _command(self, *arguments):
        return command_cost(self.product, *arguments)
