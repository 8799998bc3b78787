from multitext.outside.admin import endpoints, grants

__all__ = ["endpoints", "grants"]
