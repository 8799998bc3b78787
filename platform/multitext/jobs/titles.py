"""What a job is called. Its English name tells it from others, and pages translate its title."""

from django.utils.translation import get_language

from multitext.languages.wording import worded

MAX_NAME = 200


class Title:
    """A message and its values, as `worded` takes them. `make messages` extracts it."""

    def __init__(self, message: str, /, **values: object) -> None:
        self.message = message
        self.values = {name: str(value) for name, value in values.items()}

    def __str__(self) -> str:
        return self.message.format(**self.values)[:MAX_NAME]


def wording_fields(name: Title | str) -> dict[str, object]:
    """What a new job stores, to be named in each reader's language and to run in the active one."""
    return {"wording": vars(name) if isinstance(name, Title) else {}, "language": get_language()}


def translated(message: str, values: dict[str, str]) -> str:
    """From what was stored."""
    return worded(message, **values)
