"""Translation memory: fuzzy matches and concordance in an organization's own pairs."""
