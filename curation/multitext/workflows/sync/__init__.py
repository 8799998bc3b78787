"""One request that sends finished work and brings new work. It starts in `exchange`."""
