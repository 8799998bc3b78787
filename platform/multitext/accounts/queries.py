from allauth.mfa.models import Authenticator
from django.conf import settings
from django.db.models.functions import Length
from django.db.models.lookups import Exact
from django.utils.crypto import salted_hmac

from multitext.accounts.models import USERNAME, User
from multitext.errors import NotFoundError


def find_user(username: str) -> User | None:
    """In any case of any script. SQLite's own comparisons know the cases of ASCII alone."""
    if not USERNAME.fullmatch(username):  # a database refuses to compare some strings, such as NUL
        return None
    username = User.normalize_username(username)
    if user := User.objects.filter(username=username).first():
        return user
    alike = User.objects.filter(Exact(Length("username"), len(username)))
    names = alike.values_list("username", flat=True)
    return alike.filter(username__in=[n for n in names if n.lower() == username.lower()]).first()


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
