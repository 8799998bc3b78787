from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import connections, transaction

from multitext.errors import RefusalError
from multitext.organizations.actions.members import add_member, change_member
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import owners
from multitext.organizations.scopes import scope


def step_down(owner):
    with scope(owner.organization_id):
        change_member(owner, owner, role="coordinator")


def test_of_two_owners_who_step_down_at_once_one_stays(transactional_db, in_scope):
    awa, binta = (add_member(OPERATOR, name, role="owner") for name in ("awa", "binta"))
    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            step_down(awa)
            second = pool.submit(step_down, binta)
            wait([second], timeout=0.3)
        pool.submit(connections.close_all)
    with pytest.raises(RefusalError, match="needs an owner"):
        second.result()
    assert list(owners()) == [binta]
