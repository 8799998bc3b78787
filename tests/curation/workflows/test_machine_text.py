import csv

import pytest

from multitext.formats.output import save
from multitext.formats.registry import FORMATS
from multitext.workflows.versions import table_of
from tests.campaign import TARGET, Campaign


@pytest.mark.parametrize("origin", ["machine", "synthetic", "imported"])
def test_line_files_of_a_corrected_machine_text_say_which_versions_are_the_machines(
    in_scope, tmp_path, origin
):
    campaign = Campaign(2, workflow="correction", spot_check_percent=0)
    campaign.dataset.columns.filter(language=TARGET).update(origin=origin)
    campaign.team(binta=3)
    campaign.submit(by="binta", text="Old 1.")
    campaign.submit(by="binta", text="New 2.")
    save(table_of(campaign.project), FORMATS["lines"], tmp_path)

    beside = tmp_path / "metadata.tsv"
    assert beside.exists() == (origin != "imported")
    if beside.exists():
        approved, changed = csv.DictReader(beside.read_text().splitlines(), dialect="excel-tab")
        assert approved["machine_made"].split()[:2] == [f"{TARGET}.v1", f"{TARGET}.v2"]
        assert changed == {"post_edited": TARGET, "machine_made": f"{TARGET}.v1"}
