"""A coordinator's view of segments, and their changes to them."""
