from typing import Any

from django.db import migrations

from multitext.accounts.models import FoldedUsernameField, Users, folded


def fold_usernames(apps: Any, schema_editor: object) -> None:
    """Of accounts whose names differ only in case, the oldest gets the folded one."""
    users = apps.get_model("accounts", "User").objects
    oldest = {folded(name): pk for pk, name in users.order_by("-pk").values_list("pk", "username")}
    for name, pk in oldest.items():
        users.filter(pk=pk).update(folded_username=name)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AlterModelManagers(name="user", managers=[("objects", Users())]),
        migrations.RemoveConstraint(model_name="user", name="username_unique_in_any_case"),
        migrations.AddField(
            model_name="user",
            name="folded_username",
            field=FoldedUsernameField(blank=True, editable=False, null=True, unique=True),
        ),
        migrations.RunPython(fold_usernames, migrations.RunPython.noop),
    ]
