from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from multitext.accounts.identities import disconnect_identities, has_only_an_identity
from multitext.accounts.models import User
from multitext.accounts.queries import find_user, site_needs_operator
from multitext.errors import NotFoundError, RefusalError


@transaction.atomic
def create_user(username: str, *, name: str = "", email: str = "") -> User:
    """Create an account that cannot sign in until a password is chosen."""
    if find_user(username):
        raise ValidationError({"username": _("This username is taken.")})
    user = User(username=User.normalize_username(username))
    user.set_unusable_password()
    describe_user(user, name=name, email=email)
    return user


@transaction.atomic
def describe_user(user: User, *, name: str, email: str) -> None:
    user.name, user.email = name, email.lower()
    user.full_clean()
    if email and User.objects.filter(email=user.email).exclude(pk=user.pk).exists():
        raise RefusalError(_("Another account has the address %(email)s.") % {"email": email})
    user.save(update_fields=["name", "email"] if user.pk else None)
    # allauth keeps addresses of its own, and an old one must not reset the password.
    EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()


@transaction.atomic
def set_password(user: User, password: str) -> None:
    validate_password(password, user)
    user.set_password(password)
    user.save(update_fields=["password"])
    disconnect_identities(user)


def reset_second_factor(user: User) -> None:
    """For an operator, when a user has lost both their phone and their recovery codes."""
    if not Authenticator.objects.filter(user=user).delete()[0]:
        raise RefusalError(f"{user.username} has no second factor.")


def choose_language(user: User, language: str) -> None:
    """Set the language of the user's pages, on every device."""
    if language not in dict(settings.LANGUAGES):
        raise RefusalError(f"The pages are not translated into {language!r}.")
    user.language = language
    user.save(update_fields=["language"])


def lock_user(user: User) -> None:
    """Wait for whoever is changing the account, and read its present state."""
    user.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))


def clear_password(user: User) -> None:
    """End the password, and with it every session and every password link."""
    user.password = make_password(None)  # a random value, on which they all depend
    user.save(update_fields=["password"])


@transaction.atomic
def void_password_links(user: User) -> None:
    """Whoever holds a link to an account must not gain what the account gains.

    An organization gets such a link only by making the account or by clearing its password.
    """
    lock_user(user)
    if not user.has_usable_password():
        clear_password(user)


@transaction.atomic
def appoint_operator(username: str) -> User:
    """Make a user, new or not, a site operator."""
    user = find_user(username) or create_user(username)
    void_password_links(user)
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
    return user


@transaction.atomic
def dismiss_operator(user: User) -> None:
    require_another_operator(user)
    user.is_staff = user.is_superuser = False
    user.save(update_fields=["is_staff", "is_superuser"])


def require_another_operator(user: User) -> None:
    # Locked, so that two operators cannot shut each other out at the same moment.
    active = User.objects.filter(is_superuser=True, is_active=True)
    operators = list(active.select_for_update(no_key=True))
    if user in operators and not any(_can_sign_in(each) for each in operators if each != user):
        raise RefusalError("No other operator can sign in. Appoint one, with a password, first.")


def _can_sign_in(user: User) -> bool:
    return user.has_usable_password() or has_only_an_identity(user)


@transaction.atomic
def create_first_operator(username: str, password: str, *, email: str = "") -> User:
    if not site_needs_operator():
        raise NotFoundError("This site already has an operator.")
    set_password(create_user(username, email=email), password)
    return appoint_operator(username)
