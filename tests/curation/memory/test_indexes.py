"""Indexes stay within their budget, and many threads share them."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice
from threading import Event

import pytest
from django.db import connection

from multitext.datasets.actions import import_dataset
from multitext.memory import indexes, strings
from multitext.memory.blocks import Block
from multitext.memory.indexes import BusyError, blocks_of
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from tests.campaign import table

ENGLISH = "eng_Latn"


@pytest.fixture
def _dataset(in_scope):
    columns = table(eng_Latn=["a"], fra_Latn=["b"], spa_Latn=["c"], bam_Latn=["d"])
    import_dataset(OPERATOR, "letters", columns)


def block(target):
    [only] = blocks_of(Block, ENGLISH, target)
    return only


@pytest.mark.usefixtures("_dataset")
@pytest.mark.parametrize("budget", ["MAX_MEMORY", "MAX_FILES", "MAX_INDEXES"])
def test_the_index_that_was_used_longest_ago_makes_room(budget, monkeypatch):
    monkeypatch.setattr(strings, "MAX_IN_MEMORY", 0)
    french, spanish = block("fra_Latn"), block("spa_Latn")
    monkeypatch.setattr(indexes, budget, 2 * french.memory if budget == "MAX_MEMORY" else 2)
    block("fra_Latn")
    block("bam_Latn")
    assert block("fra_Latn") is french
    assert block("spa_Latn") is not spanish


@pytest.mark.usefixtures("_dataset")
def test_an_index_beyond_the_whole_budget_stays_while_it_is_the_last_used(monkeypatch):
    monkeypatch.setattr(indexes, "MAX_MEMORY", 1)
    assert block("fra_Latn") is block("fra_Latn")


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("_dataset")
def test_a_slow_build_runs_once_and_holds_only_a_few_threads(organization):
    finish = Event()

    class SlowBlock(Block):
        def __init__(self, *arguments):
            assert finish.wait(30)
            super().__init__(*arguments)

    def look_up():
        try:
            with scope(organization.pk):
                return blocks_of(SlowBlock, ENGLISH, "fra_Latn")
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        lookups = [pool.submit(look_up) for _ in range(8)]
        turned_away = list(islice(as_completed(lookups, timeout=30), 3))
        other_language = block("spa_Latn").pair(0)
        finish.set()
    assert [type(each.exception()) for each in turned_away] == [BusyError] * 3
    assert other_language == ("a", "c")
    assert len({b for each in lookups if each not in turned_away for b in each.result()}) == 1
