import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.core.files.storage import default_storage
from django.db import connection

from multitext.accounts.models import User
from multitext.errors import RefusalError
from multitext.organizations.scopes import scope
from multitext.site.backups import automatic, rows
from multitext.site.backups.restoring import restore_backup
from multitext.site.backups.taking import take_backup
from tests.backups import files_in, rows_in
from tests.product import Product, submission, wait_for
from tests.tenant import Tenant

DUMPS = sorted(Path(__file__).parents[2].glob("dumps/*.zip"))
AWKWARD = 'ߒߞߏ\t"\\N" \\. %s \u2028 \U0001f600\r\n'


def changed(original, copy, change):
    """Copy a zip, with `change(name, content)` in place of each entry."""
    with ZipFile(original) as old, ZipFile(copy, "w") as new:
        for name in old.namelist():
            if (content := change(name, old.read(name))) is not None:
                new.writestr(name, content)
    return copy


def test_a_site_comes_back_whole_on_sqlite_whichever_database_it_left(transactional_db, tmp_path):
    tenant = Tenant("nko")
    User.objects.filter(username="nko-owner").update(name=AWKWARD)
    take_backup(first := tmp_path / "first.zip")
    assert files_in(first)
    assert first.stat().st_mode & 0o077 == 0

    with Product(tmp_path) as site:
        site.env |= {"DATABASE_URL": "", "REDIS_URL": ""}
        site.run("restore", first)
        site.run("backup", second := tmp_path / "second.zip")
    assert rows_in(second) == rows_in(first)
    assert files_in(second) == files_in(first)
    assert ZipFile(second).read("secret-key") == ZipFile(first).read("secret-key")

    with scope(tenant.organization.pk):
        default_storage.delete(lost := next(iter(files_in(first))).removeprefix("files/"))
    assert take_backup(first).lost_files == [lost]


@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: path.stem)
def test_what_a_release_has_stored_opens_whole_and_work_goes_on(dump, product, tmp_path):
    product.run("restore", dump)
    assert "already" in product.attempt("restore", dump).stderr
    product.run("backup", again := tmp_path / "again.zip")

    before, after = rows_in(dump), rows_in(again)
    for table in before:
        kept = {next(iter(row.values())): row for row in after[table]}
        for row in before[table]:
            assert row.items() <= kept[next(iter(row.values()))].items(), table
    assert files_in(dump).items() <= files_in(again).items()

    product.serve()
    token = product.member("nko", "newcomer", "--language", "nqo_Nkoo", "--verifier-level", "1")
    lease = product.sync("nko", token)["assignments"][0]
    answer = product.sync("nko", token, actions=[submission(lease, "ߒߞߏ")])
    assert answer["results"][0]["status"] == "accepted"
    product.run("backup", again, "--overwrite")
    # Devices may hold the ids that followed the backup's, so those are never given out again.
    assert rows_in(again)["workflows_assignment"][-1]["id"] > 10**12
    examined = product.attempt("doctor")  # started anew, so with the restored secret key
    assert examined.returncode == 0, examined.stdout


def test_a_backup_is_of_one_moment_and_stops_no_writer(transactional_db, tmp_path, monkeypatch):
    dump, other = rows.dump, connection.copy()

    def dump_beside_a_writer(model, entry):
        with other.cursor() as cursor:
            cursor.execute("INSERT INTO auth_group (name) VALUES (%s)", [model._meta.db_table])
        return dump(model, entry)

    monkeypatch.setattr(rows, "dump", dump_beside_a_writer)
    with closing(other):
        assert take_backup(tmp_path / "backup.zip").rows["auth_group"] == 0


@pytest.mark.parametrize(
    ("entry", "change", "cause"),
    [
        ("backup.json", lambda _: None, "not a whole backup"),
        ("backup.json", lambda m: m.replace(b'"format": 1', b'"format": 2'), "or newer"),
        ("backup.json", lambda m: m.replace(b"0001_initial", b"0099_later"), "Upgrade first"),
    ],
)
def test_a_backup_that_cannot_be_read_is_refused(db, tmp_path, entry, change, cause):
    bad = changed(DUMPS[0], tmp_path / "bad.zip", lambda n, c: change(c) if n == entry else c)
    with pytest.raises(RefusalError, match=cause):
        restore_backup(bad)


def test_a_restore_under_another_secret_key_is_refused(db, monkeypatch):
    monkeypatch.setenv("MULTITEXT_SECRET_KEY", "another")
    with pytest.raises(RefusalError, match="MULTITEXT_SECRET_KEY"):
        restore_backup(DUMPS[0])


def test_a_restore_that_fails_at_its_end_leaves_nothing(product, tmp_path):
    last = max(files_in(DUMPS[0]))
    bad = changed(DUMPS[0], tmp_path / "bad.zip", lambda n, c: None if n == last else c)
    key = (product.folder / "home/secret-key").read_text()
    refused = product.attempt("restore", bad)
    assert refused.returncode
    assert "not a whole backup" in refused.stderr
    assert product.json("org", "list") == []
    assert not any(path.is_file() for path in product.folder.glob("home/files/**/*"))
    assert (product.folder / "home/secret-key").read_text() == key


def test_an_empty_site_says_so_and_replaces_no_backup(product, tmp_path):
    (good := tmp_path / "good.zip").write_bytes(b"years of work")
    for command in (["backup", tmp_path / "new.zip"], ["doctor"]):
        done = product.attempt(*command)
        assert (done.returncode, "This site is empty" in done.stderr) == (0, True)
        assert "left as it is" in product.attempt("backup", good, "--overwrite").stderr
    assert good.read_bytes() == b"years of work"


@pytest.mark.own_database
def test_sqlite_is_backed_up_daily_and_before_a_migration_and_is_closed_to_old_code(tmp_path):
    with Product(tmp_path) as site:
        site.env |= {"DATABASE_URL": "", "REDIS_URL": ""}
        site.run("migrate", "sessions")
        site.run("migrate", "sessions")  # with nothing to do, it keeps none
        assert not list(tmp_path.glob("home/backups/*.zip"))
        site.run("org", "create", "nko")
        (kept,) = tmp_path.glob("home/backups/before-upgrade-*.zip")
        assert rows_in(kept) == {"django_session": []}

        site.use_settings("tests.quick_backups")
        site.serve()
        (daily,) = wait_for(lambda: list(tmp_path.glob("home/backups/daily-*.zip")))
        assert rows_in(daily)["organizations_organization"][0]["slug"] == "nko"
        assert [each.stat().st_mode & 0o077 for each in (kept, daily, daily.parent)] == [0, 0, 0]

        with closing(sqlite3.connect(tmp_path / "home/db.sqlite3")) as database, database:
            database.execute(
                "INSERT INTO django_migrations VALUES (999, 'jobs', '0099', '2030-01-01')"
            )
        assert "Upgrade first" in site.attempt("org", "list").stderr


def test_a_few_daily_backups_are_kept_and_none_fills_the_disk(
    db, clock, settings, tmp_path, monkeypatch
):
    settings.HOME = tmp_path
    monkeypatch.setattr(automatic, "is_automatic", lambda: True)
    monkeypatch.setattr(automatic, "take_backup", Path.touch)
    made = []
    for _ in range(7):
        assert automatic.daily_is_due()
        made.append(automatic.keep_backup(automatic.DAILY))
        assert not automatic.daily_is_due()
        clock.advance(days=1)
    assert sorted(tmp_path.glob("backups/*")) == made[-5:]

    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2**20))
    with pytest.raises(RefusalError, match="Make room"):
        automatic.keep_backup(automatic.DAILY)
    assert sorted(tmp_path.glob("backups/*")) == made[-5:]


def test_an_upgrade_that_keeps_failing_leaves_the_backup_from_before_it(
    clock, settings, tmp_path, monkeypatch
):
    settings.HOME, made = tmp_path, []
    monkeypatch.setattr(automatic, "take_backup", Path.touch)
    for applied in (["old"], *[["old", "half"]] * 5):
        monkeypatch.setattr(automatic, "applied_migrations", applied.copy)
        made.append(automatic.keep_backup(automatic.UPGRADE))
        clock.advance(minutes=1)
    assert sorted(tmp_path.glob("backups/*")) == [made[0], made[-1]]
