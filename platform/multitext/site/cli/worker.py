import click

from multitext.site.cli.background import run_celery


@click.command()
@click.option("--concurrency", type=click.IntRange(1), default=2, show_default=True)
def worker(concurrency: int) -> None:
    run_celery("worker", "--queues", "default", "--concurrency", str(concurrency))
