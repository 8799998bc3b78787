"""Files are kept and previewed first, and stored once a coordinator has seen the preview."""
