"""Tenants, their members, and the walls between them."""
