import sys

from scripts.services import started

OWN_SITE = {
    "DATABASE_URL": "postgres://127.0.0.1/own",
    "DJANGO_SETTINGS_MODULE": "own.settings",
    "EMAIL_URL": "consolemail://own",
    "MULTITEXT_HOME": "/own/home",
    "MULTITEXT_OIDC_ISSUER": "https://id.example.org",
    "MULTITEXT_SECRET_KEY": "own key",
    "MULTITEXT_TWO_FACTOR": "everyone",
    "MULTITEXT_STORAGE": '{"BACKEND": "own.Storage"}',
    "MULTITEXT_URL": "https://own.example.org",
    "REDIS_URL": "redis://127.0.0.1/own",
}


def test_the_checks_cannot_reach_the_developers_own_site(monkeypatch, tmp_path):
    for name, value in {**OWN_SITE, "MULTITEXT_CORPORA": "corpora"}.items():
        monkeypatch.setenv(name, value)
    command = [sys.executable, "-c", "import os; print(*os.environ.values(), sep='\\n')"]
    with (seen := tmp_path / "seen").open("w") as output, started(command, output) as process:
        assert process.wait() == 0
    values = seen.read_text().splitlines()
    assert "corpora" in values
    assert not set(OWN_SITE.values()) & set(values)
