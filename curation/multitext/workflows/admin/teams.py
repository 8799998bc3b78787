"""What coordinators and members have arranged around a project's work."""

from django.contrib import admin

from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.display import link_to
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.workflows.admin.filters import BY_PROJECT
from multitext.workflows.models import Acknowledgement, ErrorType, Reservation, Seat


@admin.register(Seat)
class SeatAdmin(BaseAdmin[Seat]):
    joins = ["project", "member__user"]
    list_display = ["id", link_to("project"), link_to("member")]
    list_filter = [BY_ORGANIZATION, BY_PROJECT]
    search_fields = ["=member__user__username"]
    search_help_text = "A member's username"
    fields = ["organization", "project", "member"]


@admin.register(Reservation)
class ReservationAdmin(SeatAdmin):
    list_display = [*SeatAdmin.list_display, "first_position", "last_position", "deadline"]
    fields = [*SeatAdmin.fields, "first_position", "last_position", "deadline"]


@admin.register(Acknowledgement)
class AcknowledgementAdmin(SeatAdmin):
    list_display = [*SeatAdmin.list_display, "version", "created_at"]
    fields = [*SeatAdmin.fields, "version", "created_at"]


@admin.register(ErrorType)
class ErrorTypeAdmin(BaseAdmin[ErrorType]):
    joins = ["organization"]
    list_display = fields = ["name", "organization", "position", "is_retired"]
    list_filter = [BY_ORGANIZATION, "is_retired"]
    search_fields = ["name"]
