"""The whole site in one zip, which loads into either database, in this or a later release."""
