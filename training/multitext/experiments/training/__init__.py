"""What an experiment does inside its job. The web process imports none of this."""
