"""Training runs on an organization's data, and the models that come of them."""
