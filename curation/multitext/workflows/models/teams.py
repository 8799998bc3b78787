"""Each member's standing in a project."""

from django.db import models
from django.db.models import Q

from multitext.organizations.models import Member
from multitext.organizations.tenancy import TenantModel
from multitext.workflows.models.projects import Project


class Seat(TenantModel):
    """A member's place in a project's team.

    A volunteer works only where they have one. Other members need one only if any of them has one.
    """

    project = models.ForeignKey(
        Project, on_delete=models.CASCADE, related_name="seats", db_index=False
    )
    member = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "member"], name="one_seat_each")]

    def __str__(self) -> str:
        return f"Seat {self.pk}"


class Reservation(TenantModel):
    """A batch of segments that one member has the first call on, until a deadline."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="reservations")
    member = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+")
    first_position = models.PositiveIntegerField()
    last_position = models.PositiveIntegerField()
    deadline = models.DateTimeField()

    def __str__(self) -> str:
        return f"Segments {self.first_position} to {self.last_position}"

    @property
    def in_range(self) -> Q:
        return Q(position__range=(self.first_position, self.last_position))

    def holds(self, position: int) -> bool:
        return self.first_position <= position <= self.last_position


class Acknowledgement(TenantModel):
    """A member's word that they have read one version of a project's guidelines."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="acknowledgements")
    member = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+", db_index=False)
    version = models.CharField(max_length=16)
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["member", "project", "version"], name="one_acknowledgement_per_version"
            )
        ]

    def __str__(self) -> str:
        return f"Guidelines {self.version}"
