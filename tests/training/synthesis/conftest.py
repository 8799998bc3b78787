import shlex
from itertools import product
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from multitext.jobs import runner
from multitext.site.cli import following, main
from tests.jobs import run_waiting_jobs

MEALS = {"drinks": ["water", "milk"], "eats": ["bread", "rice"]}


@pytest.fixture
def command(monkeypatch, tmp_path):
    """A child process could not see the test's transaction, so the jobs run in this one."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(runner, "start", lambda **conditions: None)
    monkeypatch.setattr(following, "time", SimpleNamespace(sleep=lambda _: run_waiting_jobs()))

    def run(line, refused=False):
        done = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
        assert bool(done.exit_code) == refused, done.output
        return done.stderr if refused else done.stdout

    return run


@pytest.fixture(scope="session")
def masked_model(tmp_path_factory):
    """The folder of a speck of a BERT, which knows what one drinks and what one eats."""
    import torch
    import transformers

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "awa", "7", ".", "##s", *MEALS]
    words += [each for meals in MEALS.values() for each in meals]
    tokenizer = transformers.BertTokenizer({word: n for n, word in enumerate(words)})
    lines = [f"awa {v} 7 {meal}." for v in MEALS for meal in MEALS[v]]
    labels = torch.tensor(tokenizer(lines * 2)["input_ids"])
    ids = labels.clone()
    for half, line in product((0, 1), range(len(lines))):
        ids[half * len(lines) + line, 2 + 2 * half] = tokenizer.mask_token_id
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 4}
    config = transformers.BertConfig(
        vocab_size=len(words), num_hidden_layers=1, initializer_range=0.2, **sizes
    )
    network = transformers.BertForMaskedLM(config).eval()
    optimizer = torch.optim.Adam(network.parameters(), 0.01)
    for _ in range(60):
        network(ids, labels=labels.where(ids != labels, -100)).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    folder = tmp_path_factory.mktemp("bert")
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder
