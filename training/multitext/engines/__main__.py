"""`python -m multitext.engines`: the same as `multitext model`, where Django is not installed."""

import sys

from multitext.engines.commands import model
from multitext.errors import RefusalError

if __name__ == "__main__":
    try:
        model()
    except (RefusalError, OSError) as error:
        sys.exit(f"Error: {error}")
