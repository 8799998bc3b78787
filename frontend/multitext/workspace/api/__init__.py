"""What the workspace asks for beside sync, so that a plain sync stays fast."""
