"""The tables of docs/performance.md, from each site's findings."""

import csv
import statistics
from collections import defaultdict

from benchmarks.printing import duration, print_table
from benchmarks.survey.findings import FORM, NOT_OFFERED
from benchmarks.timing import Timing

SLOWEST = {"Commands": 16, "Endpoints": 8, "Pages": 6, "Admin pages": 3}
"""How many each table names, by the last site's times. Any other kind is listed in full."""


def print_tables(surveys):
    tables = defaultdict(lambda: {site: {} for site in surveys})
    for site, findings in surveys.items():
        for kind, name, timing, _ in findings:
            if timing:
                times = tables[kind][site]
                times[name] = max(timing.seconds, times.get(name, 0))
    for kind in [*SLOWEST, *tables.keys() - SLOWEST.keys()]:
        columns = list(tables[kind].values())
        print_table([kind, *map(str.capitalize, surveys)], _rows(columns, SLOWEST.get(kind)))


def _rows(columns, slowest):
    names = list(last := columns[-1])
    if slowest:
        times = [sorted(each.values()) for each in columns]
        yield ["How many were timed", *(str(len(each)) for each in times)]
        yield ["Median", *(duration(statistics.median(each)) for each in times)]
        yield ["Nine in ten are within", *(duration(each[len(each) * 9 // 10]) for each in times)]
        names = sorted(names, key=last.get, reverse=True)[:slowest]
    for name in names:
        yield [name, *(duration(each.get(name)) for each in columns)]


def print_remarks(surveys):
    """Those of the last site, and the faults of any."""
    names = defaultdict(list)
    *_, last = surveys
    for site, findings in surveys.items():
        for each in findings:
            if each.is_fault:
                names[f"FAILED on the {site} site. {each.remark}"].append(each.name)
            elif each.remark and site == last:
                names[f"{'' if each.timing else 'Not timed. '}{each.remark}"].append(each.name)
    print()
    for remark, found in sorted(names.items()):
        are_many = remark.endswith((FORM, NOT_OFFERED))
        print(f"- {remark}: {f'{len(found)} addresses' if are_many else ', '.join(found)}.")


def write_csv(surveys, file):
    writer = csv.writer(file)
    writer.writerow(["site", "kind", "name", "remark", *Timing._fields])
    for site, findings in surveys.items():
        for kind, name, timing, remark in findings:
            writer.writerow([site, kind, name, remark, *(round(each, 4) for each in timing or ())])
