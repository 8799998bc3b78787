import json
from collections import Counter
from dataclasses import asdict
from importlib.resources import files
from urllib.parse import urlsplit

from multitext.checks.conventions import Check
from multitext.checks.engine import check
from tests.checks import all_rules, random_cases

FOLDER = files("multitext.workspace") / "static/workspace"
RUN = """async (json) => {
  const { check } = await import("/checks/engine.js");
  const [rules, cases] = JSON.parse(json);
  const run = ([text, index, context]) => check(text, { ...context, rules: rules[index] });
  return JSON.stringify(cases.map(run));
}"""


def serve_from_disk(route):
    name = urlsplit(route.request.url).path[1:]
    route.fulfill(path=FOLDER / name) if name else route.fulfill(body="")


def as_in_javascript(text, finding):
    start, end = (len(text[:at].encode("utf-16-le")) // 2 for at in (finding.start, finding.end))
    shown = asdict(finding) | {"start": start, "end": end}
    return {name: value for name, value in shown.items() if (name, value) != ("expected", None)}


def test_the_page_and_the_server_find_the_same(browser):
    rules, cases = all_rules(), list(random_cases(2000))
    sent = [
        (text, index, {"sources": [s._asdict() for s in sources], "terms": [*map(asdict, terms)]})
        for text, index, sources, terms in cases
    ]
    with browser.new_page() as page:
        page.route("**/*", serve_from_disk)
        page.goto("http://checks.localhost/")
        answers = json.loads(page.evaluate(RUN, json.dumps([rules, sent])))

    for (text, index, sources, terms), answer in zip(cases, answers, strict=True):
        findings = check(text, rules[index], sources, terms)
        assert answer == [as_in_javascript(text, each) for each in findings], text
    counts = Counter(finding["check"] for answer in answers for finding in answer)
    assert all(counts[name] > 50 for name in Check), counts
