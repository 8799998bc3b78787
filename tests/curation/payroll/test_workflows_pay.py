"""Pay where it meets the other workflows and a coordinator's changes."""

from multitext.organizations.permissions import OPERATOR
from multitext.oversight.actions.proposals import apply_scan
from multitext.oversight.actions.scans import start_scan
from multitext.oversight.actions.segments import reopen_segment
from multitext.payroll.actions.decisions import decide_batch
from tests.payroll import PaidCampaign


def withhold_undone(paid, member):
    apply_scan(OPERATOR, scan := start_scan(OPERATOR, paid.project, "undo", member=str(member)))
    decide_batch(OPERATOR, scan.event, [member], is_paid=False)


def test_a_reopened_round_is_new_work_and_an_undo_withholds_only_what_it_cut(paid):
    paid.rate("1")
    [lease] = paid.translate()
    reopen_segment(OPERATOR, paid.project, lease.assignment.segment, round=0)
    again = next(each for each in paid.leases("awa") if each.assignment.position == 1)
    paid.send("awa", "submit", again, "two")
    assert paid.pay("2027-01") == "2.00 USD"
    withhold_undone(paid, paid.awa)
    assert paid.pay("2027-01") == "1.00 USD"


def test_a_correction_pays_its_passes_and_an_undo_after_closing_adjusts(in_scope, monkeypatch):
    paid = PaidCampaign(monkeypatch, 2, workflow="correction", spot_check_percent=0)
    paid.rate("5")
    paid.rate("1", kind="review", per="word")
    paid.submit(by="binta", text="New 1.")
    paid.close("2027-01")
    assert (paid.pay("2027-01", "binta"), paid.pay("2027-01")) == ("2.00 USD", "")
    withhold_undone(paid, paid.binta)
    assert [paid.pay(f"2027-0{n}", "binta") for n in (1, 2)] == ["2.00 USD", "-2.00 USD"]


def test_a_pair_is_paid_as_a_translation_until_it_is_withheld(in_scope, monkeypatch):
    paid = PaidCampaign(monkeypatch, 1, workflow="peer")
    paid.rate("1", per="word")
    pair = {"project": "seed", "language": "eng_Latn", "source": "Three more words."}
    paid.send("awa", "contribute", text="mine", **pair)
    assert paid.pay("2027-01") == "3.00 USD"
    withhold_undone(paid, paid.awa)
    assert paid.pay("2027-01") == ""
