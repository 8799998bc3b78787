"""Run the checks on a text, and make seeded texts that are full of faults."""

import random
from dataclasses import dataclass, field, replace

from multitext.checks import engine
from multitext.checks.defaults import BY_LANGUAGE, BY_SCRIPT, defaults_for
from multitext.checks.findings import Source
from multitext.checks.rules import compile_rules

SCRIPTS = [*BY_SCRIPT, "Jpan", "Kore", "Thai", "Cher", "Qaaa"]
LANGUAGES = [*BY_LANGUAGE, *(f"und_{script}" for script in SCRIPTS)]
WORDS = [
    *["ߒߞߏ", "ߞߊ߲", "ߞߊ", "ߡߐ߰", "ߟߊ߫", "𞤆𞤵𞤤𞤢𞤪", "𞤨𞤵𞤤𞤢𞤪", "𞤢𞥄", "ⵜⴰⵎⴰⵣⵉⵖⵜ", "ᱥᱟᱱᱛᱟᱲᱤ", "كِتاب", "کتاب"],
    *[
        "été",
        "e\u0301te\u0301",
        "ete",
        "Été",
        "maison",
        "maisons",
        "bε",
        "ΟΔΟΣ",
        "İz",
        "дом",
        "DNA",
    ],
    *["भाषा", "ภาษา", "语言文字", "ひらがな", "한국어", "a\u200cb", "😀"],
]
NUMBERS = [
    *["3", "05", "5", "10", "30", "10:30", "10.30", "1,000", "1000", "3.50", "3,5", "0.125"],
    *["1,00,000", "߃", "߁߀߀߀", "߃.߅", "٣٫٥", "᱑᱐", "𞥓", "𞥑𞥐", "𝟗"],
]
SIGNS = [*",.;:?!()«»'’/|\\]^-$،؟߸⹁\u0304\u0640\u00a0\u202f\n", "  ", "...", "$&"]
# Each of these signs has a meaning in a pattern or in a replacement.
SYNTAX = {
    "look_alikes": {"\\": "$&", "]": "", "😀": "𞤢", "\u00a0": " "},
    "space_before": "^-",
    "no_space_after": "[(",
    "off": ["length"],
}


@dataclass
class Term:
    target: str
    discouraged: list = field(default_factory=list)
    found: str = "word"
    required: bool = True


def check(text, language="nqo_Nkoo", source=None, terms=(), only=None, **edits):
    rules = compile_rules(language, replace(defaults_for(language), **edits))
    texts = [source] if isinstance(source, str) else source or []
    findings = engine.check(text, rules, [Source("eng_Latn", each) for each in texts], terms)
    return [each for each in findings if only in (None, each.check)]


def fixed(text, *findings):
    for each in reversed(findings):
        text = text[: each.start] + each.fix + text[each.end :]
    return text


def all_rules():
    edited = [replace(defaults_for(code), **SYNTAX) for code in ("ful_Adlm", "bam_Latn")]
    return [
        *(compile_rules(code, defaults_for(code)) for code in LANGUAGES),
        *(compile_rules("und_Zyyy", conventions) for conventions in edited),
    ]


def random_cases(count, seed=1):
    """Yield a text, the number of its rules in `all_rules`, its sources and its terms."""
    rng, rules = random.Random(seed), len(all_rules())

    def sentence():
        kinds = rng.choices([WORDS, NUMBERS, SIGNS], [5, 2, 3], k=rng.randrange(25))
        return "".join(rng.choice(kind) + rng.choice(["", " ", " "]) for kind in kinds)

    def phrase():
        return " ".join(rng.choices(WORDS, k=rng.choice([1, 1, 1, 2])))

    for _ in range(count):
        text = sentence()
        sources = [
            Source(rng.choice(LANGUAGES[:3]), text if rng.random() < 0.1 else sentence())
            for _ in range(rng.randrange(3))
        ]
        terms = [
            Term(phrase(), [phrase(), phrase()], rng.choice("ab"), rng.random() < 0.8)
            for _ in range(rng.randrange(4))
        ]
        yield text, rng.randrange(rules), sources, terms
