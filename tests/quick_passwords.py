"""The real settings, except that a password takes no time to check."""

from multitext.site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
