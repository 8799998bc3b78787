from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def provider_name() -> str:
    """Of the OpenID Connect provider, if the site has one."""
    return settings.OIDC_NAME if settings.OIDC_ISSUER else ""
