"""The terms that an organization has agreed on."""
