"""A training outlives its worker: a GPU worker on Redis, or else the embedded one."""

import json
import re
from urllib.parse import urlsplit

from tests.experiments import SOURCE, SPECK, TARGET
from tests.product import wait_for

API = "/api/v1/orgs/nko/"
SHELL = """
from multitext.jobs.running import wake_a_worker
from multitext.organizations.scopes import scope
from tests import experiments, jobs
with scope(Organization.objects.get_or_create(slug="nko")[0].pk):
    %s
"""
LAPSE_AND_REDELIVER = "jobs.let_heartbeats_lapse(); [wake_a_worker('gpu') for _ in range(5)]"
STEPS, EVERY = 200, 40


def test_a_killed_workers_training_resumes_elsewhere_and_only_once(product):
    product.use_settings("tests.distant_storage")
    product.env |= {"BUCKET": str(product.folder / "bucket"), "OMP_NUM_THREADS": "1"}
    if redis := product.env.get("REDIS_URL"):
        # A queue of its own, from which no other test's worker takes messages.
        product.env["REDIS_URL"] = urlsplit(redis)._replace(path="/10").geturl()
    token = product.run("shell", "-v0", "-c", SHELL % "print(experiments.set_up())").strip()

    def ask(path, body=None):
        return json.loads(product.request(API + path, token, body)[1])

    def start_worker(host):
        if not redis:
            product.serve()
            return product.server
        if "DATABASE_URL" in product.env:
            product.env["MULTITEXT_HOME"] = str(product.folder / host)
        return product.start("worker", "--gpu", "--device=cpu", "--device=cpu")

    def log_once(pattern):
        def check():
            found = ask("experiments/run/")
            assert not found["error"], found["log"] + product.log("worker")
            return found if re.search(pattern, found["log"] + found["state"]) else None

        return wait_for(check, seconds=180)

    if redis:
        product.start("worker", "--concurrency=1")
        product.serve()
    worker = start_worker("first")
    wait_for(lambda: ask("training/")["has_gpu_worker"] == bool(redis))
    asked = {
        "slug": "run",
        "directions": [{"source": SOURCE, "target": TARGET}],
        "corpora": [{"corpus": "dataset:made-up", "use": "train"}],
        "recipe_text": f"{SPECK}steps = {STEPS}\nvalidate_every = {EVERY}",
        "gpu": bool(redis),
    }
    assert ask("experiments/", asked)["state"] == "waiting"
    log_once(f"Step {2 * EVERY}\\.")
    worker.kill()
    worker.wait()

    product.run("shell", "-v0", "-c", SHELL % LAPSE_AND_REDELIVER)
    start_worker("second")
    done = log_once("done$")
    before, after = done["log"].split("Its worker stopped.")
    assert (before.count("Training on"), after.count("Resuming from the checkpoint")) == (1, 1)
    assert f"Step {EVERY}." not in after
    assert [step for step, _ in done["curves"]["bleu"]] == list(range(EVERY, STEPS + 1, EVERY))
    assert ask(f"jobs/{done['job']}/")["attempts"] == 3  # the snapshot, then one for each worker
    assert product.request(API + "experiments/run/model/", token)[1].startswith(b"PK")
