from tests.calls import COORDINATOR, TRANSLATOR

SEARCH = {"source": "eng_Latn", "target": "fra_Latn", "q": "Sentence"}

CALLS = [
    (TRANSLATOR, "GET", "memory/", {**SEARCH, "limit": 5}),
    (TRANSLATOR, "GET", "concordance/", {**SEARCH, "ignore_marks": True}),
    (TRANSLATOR, "POST", "help/", {"assignments": [1]}),
    (TRANSLATOR, "GET", "recent/", None),
    (TRANSLATOR, "GET", "completions/{language}/", None),
    (TRANSLATOR, "GET", "conventions/{language}/", None),
    (
        COORDINATOR,
        "PUT",
        "conventions/{language}/",
        {"off": [], "scripts": [], "look_alikes": {}, "space_before": "", "palette": []},
    ),
    (COORDINATOR, "DELETE", "conventions/{language}/", None),
]
