"""A model's drafts for translators to post-edit, and retraining as their work finishes."""
