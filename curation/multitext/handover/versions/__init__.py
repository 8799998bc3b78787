"""Import a new version of a dataset, and take its projects' work along."""
