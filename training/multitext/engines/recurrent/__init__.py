"""A GRU encoder-decoder with attention, trained and served by PyTorch."""
