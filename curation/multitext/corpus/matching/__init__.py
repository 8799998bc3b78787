"""Find lines that are the same, or nearly so, without comparing every pair."""
