"""What each kind of scan looks for. A new kind is one class, and a line in `registry`."""
