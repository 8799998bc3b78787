"""The two ways in which multitext says no."""


class RefusalError(Exception):
    """The request cannot be carried out. The message says what happened and what to do."""


class NotFoundError(RefusalError):
    """The object is missing or forbidden. Over HTTP, the two are never told apart."""
