from multitext.engines.commands import model

__all__ = ["model"]
