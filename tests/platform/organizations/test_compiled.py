from datetime import timedelta

import pytest
from django.utils import timezone

from multitext.organizations.compiled import compiled
from multitext.organizations.models import Member
from multitext.organizations.scopes import ScopeError, all_organizations, scope


def members(order, *, roles, before):
    found = Member.objects.filter(role__in=roles, created_at__lt=before)
    return found.select_related("user").order_by(order)


compiled_members = compiled(members)


def test_a_compiled_query_gives_what_its_queryset_would(cast, in_scope):
    for order in ("pk", "-pk"):
        for roles in ([], ["owner"], ["translator"], ["' OR ''='"], ["owner", "translator"]):
            for before in (timezone.now(), timezone.now() - timedelta(days=1)):
                given, due = (
                    [(each.pk, each.created_at, each.user.username) for each in rows]
                    for rows in (
                        compiled_members(order, roles=roles, before=before),
                        members(order, roles=roles, before=before),
                    )
                )
                assert given == due


def test_a_compiled_query_answers_for_the_scope_of_each_run(cast):
    def owners():
        return compiled_members("pk", roles=["owner"], before=timezone.now())

    with all_organizations():
        assert owners() == [cast.owner, cast.outsider]
    for owner in (cast.owner, cast.outsider):
        with scope(owner.organization_id):
            assert owners() == [owner]
    with pytest.raises(ScopeError):
        owners()
