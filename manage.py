#!/usr/bin/env python
"""The `multitext` command, which also offers Django's management commands."""

from multitext.site.cli import main

if __name__ == "__main__":
    main()
