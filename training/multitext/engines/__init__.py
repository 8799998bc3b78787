"""Train, run and score translation systems on plain text. Nothing here imports Django."""
