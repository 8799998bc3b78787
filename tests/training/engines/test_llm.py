"""The LLM engine through `multitext model`, against a local server."""

import subprocess
import sys
import threading
from collections import deque
from itertools import pairwise
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from multitext.engines.llm import asking
from multitext.engines.llm.answers import Answer
from multitext.engines.llm.destinations import PROTOCOLS
from multitext.engines.llm.examples import Examples
from multitext.engines.model import load_model
from multitext.engines.recipes import parse_recipe
from multitext.errors import RefusalError
from multitext.site.cli import main
from tests.llm_server import HANG_UP, KEY, MODEL, LLMServer, Reply, failure

LANGUAGES = "--source eng_Latn --target zgh_Tfng"
LINES = ["one", "two", "three", "four", "five"]
UPPER = [line.upper() for line in LINES]
both_protocols = pytest.mark.parametrize("protocol", PROTOCOLS)


def write(name, lines):
    Path(name).write_text("".join(f"{line}\n" for line in lines), "utf-8")


def model(line, **variables):
    env = {f"MULTITEXT_LLM_{name}": str(value) for name, value in variables.items()}
    return CliRunner().invoke(main, ["model", *line.split()], env=env)


def train(own_settings="", more="", output="model"):
    write("own.toml", ['engine = "llm"', "[settings]", own_settings])
    done = model(f"train {LANGUAGES} --recipe own.toml --output {output} {more}")
    assert done.exit_code == 0, done.output


def translate(lines=LINES, folder="model", **variables):
    write("input", lines)
    return model(f"translate {folder} {LANGUAGES} --input input --output -", **variables)


@pytest.fixture
def protocol():
    return "openai"


@pytest.fixture
def server(protocol, tmp_path, monkeypatch):
    """The environment names it, and `model` holds a model without examples."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(asking, "FIRST_WAIT", 0.001)
    with LLMServer() as server:
        variables = {"PROTOCOL": protocol, "URL": server.url(protocol), "MODEL": MODEL, "KEY": KEY}
        for name, value in {**variables, "PER_MINUTE": "60000", "ANSWERS": "answers"}.items():
            monkeypatch.setenv(f"MULTITEXT_LLM_{name}", value)
        write("dev", ["a dev sentence"])
        train(more="--dev dev dev")
        yield server


@both_protocols
def test_each_sentence_is_paid_for_once_and_the_dev_data_never(server, protocol):
    assert translate(["one", "", "two", "one"]).stdout == "ONE\n\nTWO\nONE\n"
    assert translate().stdout.splitlines() == UPPER
    assert sorted(server.lines) == sorted(LINES)

    first = server.requests[0]
    assert (first.protocol, first.body["model"], first.examples) == (protocol, MODEL, [])
    assert "Standard Moroccan Tamazight (zgh_Tfng, Tifinagh script)" in first.system
    assert "temperature" not in first.body
    kept = b"".join(path.read_bytes() for path in Path().rglob("*") if path.is_file())
    assert KEY.encode() not in kept
    assert b"127.0.0.1" not in kept


@both_protocols
def test_a_prompt_has_the_nearest_examples_and_the_terms_that_its_sentence_holds(server):
    pairs = {"the cow sleeps": "A", "the river is wide": "B", "the boat on the river": "C"}
    for name, lines in {"s": pairs, "t": pairs.values()}.items():
        write(f"train.{name}", lines)
    write("words.s", ["boat", "cow"])
    write("words.t", ["ⴰⵖⵕⵕⴰⴱⵓ", "ⵜⴰⴼⵓⵏⴰⵙⵜ"])
    data = "--train train.s train.t --dictionary words.s words.t"
    train("examples = 2\nterms = 5\ntemperature = 0", data, "taught")

    assert translate(["Boats cross the river"], "taught").stdout == "BOATS CROSS THE RIVER\n"
    [request] = server.requests
    assert {target for _, target in request.examples} == {"B", "C"}
    assert request.system.endswith("\nboat = ⴰⵖⵕⵕⴰⴱⵓ")
    assert request.body["temperature"] == 0


def test_a_rare_word_outweighs_common_ones_and_the_best_example_comes_last():
    pairs = [(f"it is in the {word}", word) for word in ("house", "field", "road", "sky")]
    examples = Examples([*pairs, ("zebras", "zebras")])
    assert examples.nearest("It is the Zebras", 2) == [pairs[0], ("zebras", "zebras")]
    assert len(examples.nearest("nothing alike", 9)) == 5
    assert Examples([]).nearest("anything", 3) == []


@both_protocols
def test_failures_that_pass_are_tried_again(server):
    server.script["two"] += [failure(429), failure(500), HANG_UP, Reply(status=529, body="busy")]
    done = translate()
    assert done.stdout.splitlines() == UPPER
    assert len(server.requests) == 9
    assert "Requests: 9. Answers: 5." in done.stderr


@both_protocols
def test_a_run_that_gives_up_resumes_without_paying_twice(server):
    server.script["three"] += [failure(503, "Overloaded.")] * 6
    stopped = translate()
    assert (stopped.exit_code, stopped.stdout) == (1, "")
    assert "HTTP 503. Overloaded. That was try 6" in stopped.stderr
    assert translate().stdout.splitlines() == UPPER
    assert sorted(server.lines) == sorted(LINES + ["three"] * 6)


@both_protocols
def test_retries_count_against_the_budget(server):
    server.script["two"] += [failure(429)] * 4
    stopped = translate(MAX_REQUESTS=6)
    assert "The budget is too small. It has 0 requests left" in stopped.stderr
    assert len(server.requests) == 6
    assert translate().stdout.splitlines() == UPPER
    assert len(server.requests) == 9


def test_a_budget_that_cannot_be_enough_is_not_touched(server):
    train("max_requests = 4", output="thrifty")
    assert "has 4 requests left, and this needs 5 more" in translate(folder="thrifty").stderr
    assert server.requests == []


def test_answers_on_their_way_are_kept_when_another_request_stops_the_run(server):
    together = threading.Barrier(4, timeout=30)

    def hold(request):
        if request.line != "one":
            together.wait()

    server.on_request = hold
    server.script["two"].append(failure(400, "Too long."))
    assert "HTTP 400. Too long." in translate().stderr
    server.on_request = lambda request: None
    assert translate().stdout.splitlines() == UPPER
    assert sorted(server.lines) == sorted([*LINES, "two"])


def test_a_killed_process_has_stored_what_it_was_answered(server):
    def kill(request):
        if request.line == "four":
            child.kill()
            return HANG_UP
        return None

    server.on_request = kill
    write("input", LINES)
    command = f"-m multitext.engines translate model {LANGUAGES} --input input --output -".split()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MULTITEXT_LLM_CONCURRENCY", "1")
        child = subprocess.Popen([sys.executable, *command])
    assert child.wait() != 0
    server.on_request = lambda request: None
    assert translate().stdout.splitlines() == UPPER
    assert sorted(server.lines) == sorted([*LINES, "four"])


def test_requests_keep_to_the_rate_and_to_the_wait_that_a_server_asks_for(server, monkeypatch):
    now, times = [0.0], []
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    monkeypatch.setattr("time.sleep", lambda seconds: now.append(now.pop() + seconds))
    server.on_request = lambda request: times.append(now[0])
    server.script["two"].append(failure(429, wait=45))
    assert translate(LINES[:3], PER_MINUTE=3, CONCURRENCY=1).exit_code == 0
    assert [later - earlier for earlier, later in pairwise(times)] == [20, 45, 20]


@both_protocols
def test_only_a_whole_translation_is_used_and_the_rest_is_counted(server):
    replies = [
        Reply("I cannot.", "refused"),
        Reply(" \n"),
        Reply("HALF A SEN", "cut"),
        Reply("ⴰⵣⵓⵍ\n\n ⴼⵍⵍⴰⴽ\n"),
        failure(400, code="content_filter"),
    ]
    server.script |= {line: deque([reply]) for line, reply in zip(LINES, replies, strict=True)}
    for _ in range(2):
        done = translate()
        assert done.stdout == "\n" * 5
        for note in ("Refused, and left empty: 2 of 5", "nothing", "Cut off", "several lines"):
            assert note in done.stderr
    assert len(server.requests) == 5

    train("ask_again = true\nmax_tokens = 4000", output="again")
    assert translate(folder="again").stdout.splitlines() == UPPER
    assert len(server.requests) == 10


def test_an_unmarked_refusal_is_left_empty_where_its_script_gives_it_away(server):
    answers = {
        "the rain": "Sorry, I cannot translate “the rain”.",
        "UNESCO and Wikipedia": "UNESCO ⴷ Wikipedia",
        "1984": "1984",
    }
    server.translate = answers.get
    for _ in range(2):
        done = translate(answers)
        assert done.stdout == "\nUNESCO ⴷ Wikipedia\n1984\n"
        assert "Not in the target's script, and left empty: 1 of 3" in done.stderr
    assert len(server.requests) == 3


def test_only_a_source_of_several_lines_may_be_answered_with_several():
    answer = Answer.of("Aquí está:\nHola")
    assert answer.checked("Here it is:\nHello", "spa_Latn").text == "Aquí está: Hola"
    assert answer.checked("Hello\n", "spa_Latn").text == ""


@settings(max_examples=100)
@given(st.text())
def test_any_answer_becomes_one_line_that_a_database_can_hold(text):
    line = Answer.of(text).text
    assert len(line.splitlines()) <= 1
    assert "\0" not in line


@both_protocols
@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (failure(401, f"Bad key {KEY}"), "did not accept the key (HTTP 401)"),
        (failure(400, f"Key '{KEY}' or {KEY[:5]}***{KEY[-4:]} is odd"), "400. Key … or … is odd"),
        (failure(429, wait=86_400), "Resume later"),
        (Reply(body="<html>"), "Check the address and the protocol"),
    ],
)
def test_a_lasting_fault_costs_one_request_and_never_shows_the_key(server, reply, cause):
    server.script["one"].append(reply)
    done = translate()
    assert cause in done.stderr
    assert (done.exit_code, len(server.requests)) == (1, 1)


@both_protocols
def test_a_redirect_is_not_followed(server):
    with LLMServer() as elsewhere:
        moved = {"Location": f"{elsewhere.url('openai')}/messages"}
        server.script["one"].append(Reply(status=307, headers=moved))
        assert "redirects" in translate().stderr
    assert elsewhere.requests == []


@both_protocols
def test_the_makers_variables_are_never_used(server, protocol, monkeypatch):
    with LLMServer() as elsewhere:
        for name in ("API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"{protocol.upper()}_{name}", "ambient")
        monkeypatch.setenv(f"{protocol.upper()}_CUSTOM_HEADERS", "X-Secret: ambient")
        monkeypatch.setenv(f"{protocol.upper()}_BASE_URL", elsewhere.url(protocol))
        assert "did not accept the key" in translate(KEY="").stderr
        assert "Set MULTITEXT_LLM_URL" in translate(URL="").stderr
    [request] = server.requests
    assert "ambient" not in str(request.headers)
    assert elsewhere.requests == []


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"PROTOCOL": "smoke"}, "openai or anthropic"),
        ({"URL": "127.0.0.1"}, "starts with https://"),
        ({"KEY": "two words"}, "no space"),
        ({"PER_MINUTE": 0}, "The rate is from 1"),
        ({"CONCURRENCY": "many"}, "must be a whole number"),
        ({"MODEL": "another"}, f"made for {MODEL}"),
        ({"ANSWERS": "dev"}, "cannot keep the answers"),
    ],
)
def test_a_faulty_variable_is_refused_before_any_request(server, variables, cause):
    assert cause in translate(**variables).stderr
    assert server.requests == []


def test_without_a_gateway_the_engine_refuses_whatever_the_environment_says(server):
    with pytest.raises(RefusalError, match="not allowed here"):
        load_model(Path("model"))


@pytest.mark.parametrize(
    "line",
    [
        'url = "x"',
        'key = "x"',
        'endpoint = "http://x"',
        'instructions = "Say $HOME"',
        "retries = 99",
    ],
)
def test_a_recipe_chooses_no_address_key_or_variable(line):
    with pytest.raises(RefusalError, match="has a fault"):
        parse_recipe(f'engine = "llm"\n[settings]\n{line}', "own")
