from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from django.test import Client

from multitext.accounts.actions import (
    appoint_operator,
    create_user,
    describe_user,
    dismiss_operator,
    set_password,
)
from multitext.accounts.identities import Identity, connect_identity
from multitext.accounts.models import User
from multitext.accounts.queries import find_user
from multitext.errors import RefusalError

PASSWORD = "rain on the roof"
pytestmark = pytest.mark.django_db


def signs_in(login, password=PASSWORD):
    """Try from a new browser. All of them share one address."""
    client = Client()
    client.post("/accounts/login/", {"login": login, "password": password})
    return "_auth_user_id" in client.session


def user_with_password(username, **details):
    user = create_user(username, **details)
    set_password(user, PASSWORD)
    return user


def test_a_classroom_behind_one_address_can_mistype_and_sign_in():
    for number in range(40):
        user_with_password(f"pupil{number}")
        assert not signs_in(f"pupil{number}", "wrong")
        assert signs_in(f"pupil{number}")


def test_guessing_locks_one_account_and_no_other():
    user_with_password("guessed")
    user_with_password("neighbour")
    for _ in range(10):
        signs_in("guessed", "wrong")
    assert not signs_in("guessed")
    assert signs_in("neighbour")


def test_a_username_in_nko_works_in_whatever_order_its_marks_are_typed():
    user_with_password("ߛ\u07d0\u07f2\u07ec")
    assert signs_in("ߛ\u07d0\u07ec\u07f2")


def test_a_username_is_one_account_in_any_case_of_any_script():
    user_with_password("Élise.Ɲ")
    assert signs_in("élise.ɲ")
    with pytest.raises(ValidationError, match="taken"):
        create_user("éLISE.Ɲ")


@pytest.mark.parametrize(("first", "second"), [("Élise", "élise"), ("ΟΔΟΣ", "οδοσ")])
def test_neither_database_takes_a_username_in_a_second_case_by_any_way(first, second):
    create_user(first)
    with pytest.raises(CommandError, match="taken"):
        call_command("createsuperuser", username=second, interactive=False)
    with pytest.raises(IntegrityError):
        User.objects.create(username=second)


def test_accounts_that_shared_a_name_before_it_was_checked_both_stay():
    User.objects.filter(pk=(older := create_user("Élise")).pk).update(folded_username=None)
    User.objects.filter(pk=(newer := create_user("élise")).pk).update(folded_username=None)
    import_module("multitext.accounts.migrations.0002_folded_username").fold_usernames(apps, None)
    newer.refresh_from_db()
    newer.save()
    assert [find_user(name) for name in ("Élise", "élise", "ÉLISE")] == [older, newer, older]


def test_a_changed_email_replaces_the_old_one():
    user = user_with_password("awa", email="Old@example.org")
    assert signs_in("old@example.org")
    describe_user(user, name="", email="new@example.org")
    assert signs_in("new@example.org")
    assert not signs_in("old@example.org")


def test_the_last_operator_cannot_be_dismissed():
    user_with_password("first")
    first = appoint_operator("first")
    with pytest.raises(RefusalError, match="No other operator"):
        dismiss_operator(first)
    set_password(appoint_operator("second"), PASSWORD)
    dismiss_operator(first)
    first.refresh_from_db()
    assert not first.is_superuser


def test_a_user_cannot_claim_an_address(client):
    client.force_login(user_with_password("awa"))
    assert client.post("/accounts/email/", {"email": "other@example.org"}).status_code == 404


def test_an_operator_who_signs_in_through_a_provider_counts_as_one():
    first, second = appoint_operator("first"), appoint_operator("second")
    connect_identity(first, Identity("https://id.example.org", "1", {}))
    with pytest.raises(RefusalError, match="No other operator"):
        dismiss_operator(first)
    set_password(second, PASSWORD)
    dismiss_operator(second)
