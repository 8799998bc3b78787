"""Work is paid by the source that it was done on."""

from django.dispatch import receiver

from multitext.datasets.signals import texts_will_change
from multitext.payroll.actions.booking import book


@receiver(texts_will_change)
def on_texts_will_change(**kwargs: object) -> None:
    book()
