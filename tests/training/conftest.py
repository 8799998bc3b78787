import pytest


@pytest.fixture(scope="module")
def one_thread():
    import torch  # only the tests that ask for this pay for it

    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)
