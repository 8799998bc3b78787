"""Text that a model makes: machine-made languages and synthetic pairs."""
