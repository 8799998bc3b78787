"""The apps below this one cannot import it, so they signal what it must follow."""

from django.dispatch import receiver

from multitext.datasets.models import Dataset
from multitext.datasets.signals import languages_added
from multitext.organizations.signals import team_changed
from multitext.workflows.actions.releases import follow_team_change
from multitext.workflows.actions.rounds import open_missing_rounds


@receiver(team_changed)
def on_team_changed(**kwargs: object) -> None:
    follow_team_change()


@receiver(languages_added)
def on_languages_added(dataset: Dataset, **kwargs: object) -> None:
    for project in dataset.projects.all():
        open_missing_rounds(project)
