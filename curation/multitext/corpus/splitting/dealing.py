"""Deal groups of rows to the splits."""

from collections.abc import Mapping, Sequence

Group = list[int]


def deal(groups: Sequence[Group], quotas: Mapping[str, int]) -> dict[str, list[int]]:
    """Give each group to the split that is furthest behind its share, and has room for it.

    Every stretch of `groups` is thus shared out in proportion, and sorting them stratifies.
    Single rows go last, to fill the last places exactly. A group that fits nowhere is left out.
    """
    dealt: dict[str, list[int]] = {name: [] for name in quotas}
    total, seen = sum(quotas.values()), 0
    for group in sorted(groups, key=lambda group: len(group) == 1):
        seen += len(group)
        behind = {
            name: quota * seen - len(dealt[name]) * total
            for name, quota in quotas.items()
            if len(dealt[name]) + len(group) <= quota
        }
        if behind:
            dealt[max(behind, key=behind.__getitem__)] += group
    return dealt


def first_that_fit(groups: Sequence[Group], room: int) -> list[Group]:
    taken = []
    for group in groups:
        if len(group) <= room:
            taken.append(group)
            room -= len(group)
    return taken
