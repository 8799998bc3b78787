"""An owner who imports, exports and trains through the API, and asks again during an outage."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from itertools import count
from threading import Event
from zipfile import ZipFile

import requests
from pyarrow import parquet

from benchmarks.population import LATIN, ORG, SLUG, SOURCES, sentences

IMPORT, EXPORT, TRAINING = "import", "export", "training"
PATIENCE = 600
PAIRS = 400
ALPHABETS = list(zip(SOURCES, (LATIN, LATIN[::-1]), strict=True))


class ErrandError(Exception):
    pass


class Errands:
    def __init__(self, url, token, plan):
        self.root, self.plan = f"{url}/api/v1/orgs/{ORG}/", plan
        self._headers = {"Authorization": f"Token {token}"}
        self._numbers, self._begun, self._ended = count(1), [], Event()
        self._pool = ThreadPoolExecutor(64)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._ended.set()
        self._pool.shutdown()

    def begin(self, kind):
        """Return an event that is set once the job that does its main work runs."""
        work = {IMPORT: self._import, EXPORT: self._export, TRAINING: self._train}[kind]
        errand = self._pool.submit(work, f"{kind}-{next(self._numbers)}", at_work := Event())
        errand.add_done_callback(lambda _: at_work.set())
        self._begun.append(errand)
        return at_work

    def running(self):
        return [job["id"] for job in self._get("jobs/?state=running")["results"]]

    def problems(self):
        """Wait for all of them."""
        return [repr(error) for each in self._begun if (error := each.exception())]

    def _import(self, slug, at_work):
        lines = "\n".join(sentences(self.plan.lines))
        files = [("files", (code, lines)) for code in SOURCES]
        upload = self._call("POST", "uploads/", files=files).json()
        self._follow(upload["job"]["id"], Event())
        # It is refused if only its first answer was lost.
        self._call("POST", f"uploads/{upload['id']}/store/", may_repeat=True, json={"slug": slug})
        self._follow(
            self._get(f"uploads/{upload['id']}/")["job"]["id"], at_work, lambda job: job["progress"]
        )
        stored = self._call("GET", f"datasets/{slug}/export/?format=jsonl").content.splitlines()
        if [json.loads(row)["texts"][SOURCES[1]] for row in stored] != lines.splitlines():
            raise ErrandError(f"{slug} does not hold the lines that were imported.")

    def _export(self, name, at_work):
        """As Parquet, which is never made within the request."""
        job = self._call("POST", f"projects/{SLUG}/exports/", json={"format": "parquet"}).json()
        self._follow(job["id"], at_work)
        file = BytesIO(self._call("GET", f"jobs/{job['id']}/file/").content)
        if (rows := parquet.read_table(file, use_threads=False).num_rows) != self.plan.segments:
            raise ErrandError(f"{name} has {rows} rows.")

    def _train(self, slug, at_work):
        files = [("files", (code, "\n".join(sentences(PAIRS, abc)))) for code, abc in ALPHABETS]
        self._call("POST", "datasets/", may_repeat=True, data={"slug": slug}, files=files)
        plan = {
            "slug": slug,
            "recipe": "dictionary",
            "directions": [{"source": SOURCES[0], "target": SOURCES[1]}],
            "corpora": [{"corpus": f"dataset:{slug}", "use": "train"}],
        }
        self._call("POST", "experiments/", may_repeat=True, json=plan)
        job = self._get(f"experiments/{slug}/")["job"]
        self._follow(job, at_work, lambda job: "Training on" in job["log"])
        if ZipFile(BytesIO(self._call("GET", f"experiments/{slug}/model/").content)).testzip():
            raise ErrandError(f"The model of {slug} is damaged.")

    def _follow(self, number, at_work, has_begun=lambda job: True):
        for _ in self._tries():
            job = self._get(f"jobs/{number}/")
            if job["state"] == "done":
                return
            if job["finished_at"]:
                raise ErrandError(f"{job['name']} has failed: {job['log']}")
            if job["state"] == "running" and has_begun(job):
                at_work.set()
            self._ended.wait(1 if at_work.is_set() else 0)
        raise ErrandError(f"Job {number} has not finished.")

    def _get(self, path):
        return self._call("GET", path).json()

    def _call(self, method, path, may_repeat=False, **body):
        for earlier in self._tries():
            with requests.Session() as session, suppress(requests.ConnectionError):
                session.trust_env = False  # no proxy
                answer = session.request(
                    method, self.root + path, headers=self._headers, timeout=60, **body
                )
                if answer.ok or (may_repeat and earlier and answer.status_code == 400):
                    return answer
                if answer.status_code != 503:
                    raise ErrandError(f"{path} answers {answer.status_code}: {answer.text[:300]}")
        raise ErrandError(f"{path} does not answer.")

    def _tries(self):
        deadline = time.monotonic() + PATIENCE
        for earlier in count():
            yield earlier
            if self._ended.wait(0.25) or time.monotonic() > deadline:
                return
