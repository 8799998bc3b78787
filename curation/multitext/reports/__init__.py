"""What has been done, by whom, and how much review changed it."""
