"""What an operator's tools ask for."""

SITE_WIDE_ROUTES = ["livez", "readyz", "metrics"]
