from django.dispatch import Signal

team_changed = Signal()
"""Who may do which work has changed in the organization in scope.

It is sent inside the transaction of the change, so that the apps above this one can free leases
in the same commit.
"""
