import os
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import click

from multitext.errors import RefusalError
from multitext.jobs import gpus
from multitext.site.cli.background import prepare, pulse_option, run_celery
from multitext.site.cli.printing import say


@click.command()
@click.option("--concurrency", type=click.IntRange(1), default=2, show_default=True)
@click.option("--gpu", is_flag=True, help="Take only the jobs for a GPU, one for each that it has.")
@click.option(
    "--device",
    "devices",
    multiple=True,
    metavar="ID",
    help=f"With --gpu, a GPU to use in place of all. `{gpus.PRETEND}` stands in for one.",
)
@pulse_option
def worker(concurrency: int, gpu: bool, devices: Sequence[str], pulse: Path | None) -> None:
    if devices and not gpu:
        raise click.UsageError("--device needs --gpu.")
    prepare()
    if gpu:
        devices = devices or _visible_gpus()
        gpus.offer(devices)
        say(f"Taking one job on each of these devices: {', '.join(devices)}.")
        options = ["--queues=gpu", "--pool=solo", f"--hostname=gpu{os.getpid()}@%h"]
    else:
        options = ["--queues=default", f"--concurrency={concurrency}"]
    run_celery("worker", *options, pulse=pulse)


def _visible_gpus() -> list[str]:
    if not find_spec("torch"):
        raise RefusalError("A GPU worker needs PyTorch. Install multitext's `training` extra.")
    if not (count := import_module("torch").cuda.device_count()):
        raise RefusalError(
            f"PyTorch finds no GPU here. `--device {gpus.PRETEND}` stands in for one."
        )
    if listed := os.environ.get("CUDA_VISIBLE_DEVICES"):
        return listed.split(",")[:count]
    return [str(number) for number in range(count)]
