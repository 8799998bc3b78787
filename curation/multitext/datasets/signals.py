from django.dispatch import Signal

languages_added = Signal()
"""A `dataset` has new languages, and so perhaps text in segments that had none."""

texts_will_change = Signal()
"""A new version is about to replace a `dataset`'s texts. This is the last moment to count them."""
