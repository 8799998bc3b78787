"""An encoder-decoder Transformer, trained by PyTorch and served by CTranslate2."""
