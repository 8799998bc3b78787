"""Figures as the docs give them."""

import statistics


def duration(seconds):
    if seconds is None:
        return ""
    return f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds:.2f} s"


def p95(samples):
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]


def print_table(header, rows):
    """In Markdown, each row as soon as it is known."""
    print()
    _print_row(header)
    _print_row(["---"] + ["---:"] * (len(header) - 1))
    for row in rows:
        _print_row(row)


def _print_row(cells):
    print("|", " | ".join(cells), "|", flush=True)
