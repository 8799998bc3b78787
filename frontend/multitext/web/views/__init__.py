"""The site's pages. Each view parses, calls an action or a query, and presents."""
