"""The process that takes the day's backup. Only `daily` starts it."""

import sys

import django

from multitext.errors import RefusalError
from multitext.jobs.child import lower_priority


def main() -> None:
    lower_priority()
    django.setup()
    from multitext.site.backups.automatic import DAILY, keep_backup  # it imports models

    try:
        keep_backup(DAILY)
    except (RefusalError, OSError) as error:
        sys.exit(f"The daily backup failed: {error}")


if __name__ == "__main__":
    main()
