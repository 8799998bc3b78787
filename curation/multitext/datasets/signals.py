from django.dispatch import Signal

languages_added = Signal()
"""A `dataset` has new languages, and so perhaps text in segments that had none."""
