"""The whole site in one zip, which loads into either database, in this or a later release."""

SECONDS_BETWEEN_LOOKS: float = 600
"""How often a running site asks whether the day's backup is due."""
