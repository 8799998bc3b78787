from django.contrib.auth.password_validation import validate_password
from django.db import transaction

from multitext.accounts.models import User
from multitext.accounts.queries import find_user, site_needs_operator
from multitext.errors import NotFoundError, RefusalError


@transaction.atomic
def create_user(username: str, *, name: str = "", email: str = "") -> User:
    """Create an account that cannot sign in until a password is chosen."""
    user = User(username=User.normalize_username(username), name=name, email=email.lower())
    user.set_unusable_password()
    user.full_clean()
    if email and User.objects.filter(email=user.email).exists():
        raise RefusalError(f"Another account has the address {email}.")
    user.save()
    return user


@transaction.atomic
def set_password(user: User, password: str) -> None:
    validate_password(password, user)
    user.set_password(password)
    user.save(update_fields=["password"])


@transaction.atomic
def appoint_operator(username: str) -> User:
    """Make a user, new or not, a site operator."""
    user = find_user(username) or create_user(username)
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
    return user


@transaction.atomic
def create_first_operator(username: str, password: str, *, email: str = "") -> User:
    if not site_needs_operator():
        raise NotFoundError("This site already has an operator.")
    set_password(create_user(username, email=email), password)
    return appoint_operator(username)
