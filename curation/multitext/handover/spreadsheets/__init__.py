"""A member takes their leases away as a spreadsheet, and brings it back through sync."""
