"""What a correction can say that it mends."""

from django.db import models

from multitext.organizations.tenancy import TenantModel

MAX_ERROR_TYPE_LENGTH = 60


class ErrorType(TenantModel):
    """An entry in an organization's own list. One with no entries uses the default list."""

    name = models.CharField(max_length=MAX_ERROR_TYPE_LENGTH)
    position = models.PositiveSmallIntegerField()
    is_retired = models.BooleanField(default=False, help_text="It is no longer offered.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organization", "name"], name="one_error_type_per_name")
        ]

    def __str__(self) -> str:
        return self.name
