"""Where the site keeps things: its folder, its database and its stored files."""
