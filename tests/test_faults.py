import subprocess
import sys
from collections import Counter
from decimal import Decimal
from pathlib import Path

import pytest

from benchmarks.faults import audit
from benchmarks.faults.diaries import Diary
from scripts.servers import find_initdb, find_redis


@pytest.mark.skipif(not (find_initdb() and find_redis()), reason="It needs PostgreSQL and Redis.")
def test_the_quick_fault_run_loses_nothing():
    """It kills servers of its own, whichever back end the tests use."""
    command = [sys.executable, "-m", "benchmarks.faults", "--quick"]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_audit_notices_two_holders_and_a_cent():
    """The run itself plants faults among the texts."""
    sources = [{"language": "eng_Latn", "text": "Two words."}]
    lease = {"id": 1, "segment": "1", "round": 0, "sources": sources}
    awa, binta = diaries = Diary("awa"), Diary("binta")
    for diary in awa, binta:
        diary.answered({"actions": []}, {"results": [], "assignments": [lease]})
    assert [len(list(audit.shared_rounds(each))) for each in ([awa], diaries)] == [0, 1]

    awa.sending(request := {"actions": [{"id": "a", "assignment": 1, "text": "ߒߞߏ"}]})
    awa.answered(request, {"results": [{"status": "accepted"}], "assignments": []})
    for amount, problems in ("0.16", 0), ("0.17", 1):
        paid = Counter(awa=Decimal(amount))
        assert len(list(audit.mispaid(awa.submissions.values(), paid))) == problems
