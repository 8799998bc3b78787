from django.dispatch import Signal

team_changed = Signal()
"""Who may do which work has changed in the organization in scope.

It is sent inside the transaction of the change, so that the apps above this one can free leases
in the same commit.
"""

volunteering_will_change = Signal()
"""A member is about to become a volunteer, or to stop being one. Their row is locked."""
