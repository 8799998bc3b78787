"""Work is paid by the source that it was done on, and by what its author was then."""

from django.dispatch import receiver

from multitext.datasets.signals import texts_will_change
from multitext.organizations.signals import volunteering_will_change
from multitext.payroll.actions.booking import book


@receiver([texts_will_change, volunteering_will_change])
def book_all_that_is_done(**kwargs: object) -> None:
    book()
