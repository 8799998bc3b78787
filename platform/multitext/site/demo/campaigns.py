def prepare_demo() -> str:
    raise NotImplementedError
