"""A comparison's rows, flat, for a spreadsheet or a terminal. This imports no scorer."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from multitext.formats.csv import write_cells

Record = dict[str, Any]


def records_of(rows: Iterable[Mapping[str, Any]], **facts: str) -> Iterator[Record]:
    """One for each system, beam, set of references and metric."""
    for row in rows:
        original = "original" if row.get("same_test_data", True) else "other test data"
        for references, scores in {original: row, "corrected": row.get("corrected")}.items():
            for metric in scores["intervals"] if scores else ():
                system = {"system": row["system"], "beam": row.get("beam")}
                yield facts | system | {"references": references} | _figures(scores, metric)


def write_csv(path: Path, records: Iterable[Record]) -> None:
    listed = list(records)
    write_cells(path, list(listed[0]), (list(each.values()) for each in listed))


def described(scores: Mapping[str, Any], metric: str) -> str:
    text = f"{scores[metric]:.2f} ± {scores['intervals'][metric]:.2f}"
    for against, found in {"": scores, "correction ": scores.get("correction", {})}.items():
        if metric in found.get("deltas", ()):
            delta, p_value = found["deltas"][metric], found["p_values"][metric]
            text += f", {against}{delta:+.2f} (p = {p_value:.3f})"
    return text


def _figures(scores: Any, metric: str) -> Record:
    correction = scores.get("correction", {})
    figures = {
        "score": scores[metric],
        "interval": scores["intervals"][metric],
        "delta": scores.get("deltas", {}).get(metric),
        "p_value": scores.get("p_values", {}).get(metric),
        "correction_delta": correction.get("deltas", {}).get(metric),
        "correction_p_value": correction.get("p_values", {}).get(metric),
    }
    rounded = {name: value and round(value, 4) for name, value in figures.items()}
    facts = {"segments": scores["segments"], "signature": scores["signatures"][metric]}
    return {"metric": metric} | rounded | facts
