"""The API and the command, each from a search to an undo."""

import json

from click.testing import CliRunner

from multitext.site.cli import arguments, main

PROJECT = "/api/v1/orgs/nko/projects/seed/"


def test_a_script_finds_changes_and_undoes(three, api_as):
    three.rounds_done("a cat")
    three.rounds_done("the cat", position=2)
    client = api_as(three.boss)

    def post(path, **data):
        return client.post(PROJECT + path, data, format="json").json()

    first, _ = client.get(PROJECT + "segments/", {"q": "CAT"}).json()["results"]
    assert (first["id"], first["sources"], first["round"]) == ("1", {"eng_Latn": "Sentence 1."}, 1)
    assert post("segments/1/edit/", text="one cat", seen=first["revision"])["text"] == "one cat"
    assert "meanwhile" in post("segments/1/close/", seen=first["revision"])["detail"]
    assert post("segments/1/reassign/", member="binta")["holder"] == "binta"

    scan = post("scans/replace/", find=" cat", replacement=" dog")["id"]
    _, second = client.get(f"{PROJECT}scans/{scan}/proposals/").json()["results"]
    assert (second["before"], second["text"]) == ("the cat", "the dog")
    applied = post(f"scans/{scan}/apply/", exclude=[second["id"]])
    assert applied["proposals"] == {"applied": 1, "excluded": 1}
    post(f"scans/{post('scans/undo/', event=applied['event'])['id']}/apply/")

    history = client.get(PROJECT + "segments/1/history/").json()
    revisions = [(each["origin"], each["text"]) for each in history if each["kind"] == "revision"]
    assert revisions[-2:] == [("edit", "one dog"), ("undo", "one cat")]
    filters = {"project": "seed", "member": "boss", "action": "segment.replace"}
    [event] = client.get("/api/v1/orgs/nko/audit/", filters).json()["results"]
    assert (event["id"], event["undoable_in"]) == (applied["event"], "seed")


def test_the_command_previews_unless_told_to_apply(three, monkeypatch):
    monkeypatch.setattr(arguments, "migrate", lambda: None)

    def run(name, *words):
        result = CliRunner().invoke(main, ["segment", name, "nko/seed", *words])
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in words else result.output

    three.rounds_done("ߒ،  ߒ")
    assert {"look_alike", "spacing"} <= {each["check"] for each in run("check", "--json")}
    scan = run("fix").split()[-1]
    assert three.standing().text == "ߒ،  ߒ"
    run("apply", scan)
    run("replace", "ߒ", "ߊ", "--apply")
    assert [each["text"] for each in run("list", "--member", "awa", "--json")] == ["ߊ߸ ߊ"]
    run("undo", "--member", "awa", "--since", "2020-01-31", "--apply")
    for words in [("edit", "1", "ߒ"), ("close", "1"), ("reopen", "1"), ("reassign", "1", "binta")]:
        run(*words)
    assert "binta" in run("list", "--state", "leased")
    assert run("history", "1").count("revision") == 8
