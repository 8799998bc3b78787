"""Signing in."""

from multitext.site.settings import environment
from multitext.site.settings.environment import env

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

# A second factor

TWO_FACTOR = environment.choice("MULTITEXT_TWO_FACTOR", "off", "optional", "operators", "everyone")
ACCOUNT_REAUTHENTICATION_METHODS = ["password"] if TWO_FACTOR == "off" else ["password", "mfa"]
MFA_ADAPTER = "multitext.accounts.two_factor.TwoFactorAdapter"
MFA_FORMS = {
    "activate_totp": "multitext.web.forms.two_factor.ActivateForm",
    "authenticate": "multitext.web.forms.two_factor.AuthenticateForm",
    "reauthenticate": "multitext.web.forms.two_factor.ReauthenticateForm",
}
MFA_ALLOW_UNVERIFIED_EMAIL = True  # nobody can sign up, and so sit on another's address
MFA_TOTP_TOLERANCE = 1  # a phone's clock may be half a minute off

# OpenID Connect

OIDC_ISSUER = environment.oidc_issuer()
OIDC_NAME = env.str("MULTITEXT_OIDC_NAME", "") or "OpenID"
OIDC_APP = {
    "provider_id": OIDC_ISSUER,
    "name": OIDC_NAME,
    "client_id": env.str("MULTITEXT_OIDC_CLIENT_ID", ""),
    "secret": env.str("MULTITEXT_OIDC_CLIENT_SECRET", ""),
    "settings": {"server_url": OIDC_ISSUER, "oauth_pkce_enabled": True},
}
SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [OIDC_APP]}} if OIDC_ISSUER else {}
SOCIALACCOUNT_ADAPTER = "multitext.accounts.social_adapter.SocialAccountAdapter"
SOCIALACCOUNT_REAUTHENTICATION_REQUIRED = True
