from multitext.organizations.actions.members import add_member, change_member, qualify
from multitext.organizations.permissions import OPERATOR
from tests.campaign import Campaign


def reasons(campaign, username):
    idle = campaign.sync(username).idle
    return idle.get("translate"), idle.get("review")


def test_reasons_in_the_members_own_settings(campaign):
    awa = add_member(OPERATOR, "awa")
    assert reasons(campaign, "awa") == ("no_language", "no_language")
    qualify(OPERATOR, awa, "sat_Olck")
    assert reasons(campaign, "awa") == ("no_project", "not_qualified")
    change_member(OPERATOR, awa, is_away=True)
    assert reasons(campaign, "awa") == ("away", "away")


def test_reasons_along_a_segments_way(in_scope, clock):
    campaign = Campaign(grace_seconds=60)
    campaign.team(awa=0, alpha=0, binta=1, cheick=2, djene=3)
    assert reasons(campaign, "djene") == ("needed_later", "awaiting_translation")
    campaign.send("alpha", "skip", campaign.leases("alpha")[0])
    assert reasons(campaign, "alpha") == ("skipped", "not_qualified")
    assert reasons(campaign, "awa") == (None, "not_qualified")
    assert reasons(campaign, "alpha")[0] == "held_by_others"
    campaign.submit("awa", "one")
    assert reasons(campaign, "binta") == ("finished", "grace")
    clock.advance(seconds=60)
    assert reasons(campaign, "djene") == ("finished", "needed_later")
    campaign.submit("binta", "one")
    clock.advance(seconds=60)
    assert reasons(campaign, "binta") == ("finished", "level_too_low")
    campaign.submit("cheick", "one")
    assert reasons(campaign, "djene") == ("finished", "finished")


def test_ones_own_work_is_a_reason(campaign):
    campaign.team(awa=1)
    campaign.submit("awa", "one")
    assert reasons(campaign, "awa") == ("finished", "own_work")
