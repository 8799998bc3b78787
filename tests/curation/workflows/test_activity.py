from multitext.organizations.actions.organizations import create_organization
from multitext.organizations.scopes import current_organization_id
from multitext.workflows.activity import in_each_busy_organization


def test_a_chore_returns_only_to_the_organizations_in_which_something_happens(
    campaign, organization, clock
):
    def visited():
        seen = []
        in_each_busy_organization(lambda: seen.append(current_organization_id()))
        return seen

    other = create_organization("other")
    campaign.join("awa")
    assert visited() == visited() == [organization.pk, other.pk]
    clock.advance(hours=1)
    assert visited() == []
    campaign.submit("awa", "one")
    assert visited() == [organization.pk]
