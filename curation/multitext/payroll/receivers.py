"""Work is paid by the source that it was done on, and by what its author was then."""

from django.dispatch import receiver

from multitext.datasets.signals import texts_will_change
from multitext.organizations.signals import volunteering_will_change
from multitext.payroll.actions.booking import PAGES_PER_REQUEST, book


@receiver(texts_will_change)
def on_texts_will_change(**kwargs: object) -> None:
    book()


@receiver(volunteering_will_change)
def on_volunteering_will_change(**kwargs: object) -> None:
    book(PAGES_PER_REQUEST)
