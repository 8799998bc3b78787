from allauth.mfa.models import Authenticator
from django.conf import settings
from django.utils.crypto import salted_hmac

from multitext.accounts.models import USERNAME, User
from multitext.errors import NotFoundError


def find_user(username: str) -> User | None:
    if not USERNAME.fullmatch(username):  # a database refuses to compare some strings, such as NUL
        return None
    try:
        return User.objects.get_by_natural_key(username)
    except User.DoesNotExist:
        return None


def user_named(username: str) -> User:
    if user := find_user(username):
        return user
    raise NotFoundError(f"There is no user named {username}.")


def has_second_factor(user: User) -> bool:
    apps = Authenticator.objects.filter(user=user, type=Authenticator.Type.TOTP)
    return settings.TWO_FACTOR != "off" and bool(apps.exists())


def site_needs_operator() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def setup_key() -> str:
    """The secret in the link that creates the first operator. Only the terminal shows it."""
    return salted_hmac("multitext.accounts.setup", "", algorithm="sha256").hexdigest()[:32]
