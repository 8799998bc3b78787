"""What can be told about deploy/ without Docker. `benchmarks.hosting` runs it as processes."""

import re
import secrets
from pathlib import Path

import pytest
import yaml
from django.core.exceptions import ImproperlyConfigured

from multitext.site.settings import environment

DEPLOY = Path(__file__).parents[3] / "deploy"
SERVICES = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
EXAMPLE = dict(re.findall(r"(?m)^(\w+)=(.*)$", (DEPLOY / "example.env").read_text()))
REQUIRED = re.compile(r"\$\{(\w+):\?[^}]*}")


def test_no_secret_has_a_default_and_only_the_proxy_is_reached_from_outside():
    required = set(REQUIRED.findall(str(SERVICES)))
    assert required == {name for name, value in EXAMPLE.items() if not value}
    assert {"MULTITEXT_SECRET_KEY", "POSTGRES_PASSWORD", "REDIS_PASSWORD"} <= required
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]


def test_django_finds_no_fault_with_its_settings(empty_product):
    def filled(match):
        return "corpus.example.org" if match[1] == "MULTITEXT_HOST" else secrets.token_hex(32)

    given = {**EXAMPLE, **SERVICES["web"]["environment"]}
    empty_product.env |= {name: REQUIRED.sub(filled, value) for name, value in given.items()}
    empty_product.env |= {
        "DATABASE_URL": "",  # their hosts exist only in Docker's network
        "REDIS_URL": "",
        "MULTITEXT_OIDC_ISSUER": "http://127.0.0.1:1",
        "MULTITEXT_OIDC_CLIENT_ID": "multitext",
    }
    assert "no issues (1 silenced)" in empty_product.run("check", "--deploy")


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("MULTITEXT_OIDC_ISSUER", "http://id.example.org", environment.oidc_issuer),
        ("MULTITEXT_OIDC_ISSUER", "https://id.example.org", environment.oidc_issuer),
        ("MULTITEXT_PROXIES", "proxy", environment.proxies),
        ("SOME_TOKEN", "short", lambda: environment.secret("SOME_TOKEN", length=20)),
        ("SOME_RULE", "yes", lambda: environment.choice("SOME_RULE", "off", "everyone")),
    ],
)
def test_an_unsafe_or_mistyped_setting_is_refused_by_name(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name):
        read()
