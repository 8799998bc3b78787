"""Apply validated changes to a row."""

from collections.abc import Mapping

from django.db import models


def differences(row: models.Model, changes: Mapping[str, object]) -> dict[str, object]:
    """The changes that would change something."""
    return {name: value for name, value in changes.items() if getattr(row, name) != value}


def save_changes(row: models.Model, changes: Mapping[str, object]) -> None:
    """Store the changes, and only those, if the row is valid with them."""
    for name, value in changes.items():
        setattr(row, name, value)
    row.full_clean()
    row.save(update_fields=None if row._state.adding else list(changes))
