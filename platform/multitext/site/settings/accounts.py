"""Signing in."""

from multitext.site.environment import env

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
ANYONE_CREATES_ORGANIZATIONS = env.bool("MULTITEXT_ANYONE_CREATES_ORGANIZATIONS", False)
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
PASSWORD_RESET_TIMEOUT = 7 * 24 * 3600
ACCOUNT_ADAPTER = "multitext.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {"login": "multitext.web.forms.accounts.SignInForm"}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_USERNAME_VALIDATORS = "multitext.accounts.models.USERNAME_VALIDATORS"
ACCOUNT_PRESERVE_USERNAME_CASING = True
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# A password opens a locked workspace, whoever is still signed in on that browser.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A whole classroom signs in, and mistypes, behind one address. The tight limit is per account.
ACCOUNT_RATE_LIMITS = {
    "join": "600/m/ip,1000/h/key",
    "login": "600/m/ip",
    "login_failed": "300/m/ip,10/5m/key",
    "reset_password": "300/m/ip,5/m/key",
    "reset_password_from_key": "600/m/ip",
}
