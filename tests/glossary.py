"""Terms and dictionaries, from French into Nko unless a test says otherwise."""

from multitext.glossary.actions.dictionaries import import_dictionary
from multitext.glossary.actions.terms import propose_term
from multitext.organizations.permissions import OPERATOR
from tests.campaign import TARGET, table

FRENCH = "fra_Latn"
PAIR = {"source_language": FRENCH, "target_language": TARGET}


def term(source, target="ߞߎߡߊ", by=OPERATOR, **more):
    return propose_term(by, **{**PAIR, **more}, source=source, target=target)[0]


def dictionary(*sources, targets=None):
    targets = targets or [f"ߞߎߡߊ{number}" for number in range(len(sources))]
    return import_dictionary(OPERATOR, table(fra_Latn=sources, nqo_Nkoo=targets))


def fill_glossary(member, text):
    """A row of each of the glossary's models. Gives the member's proposal and the dictionary."""
    return term(text, by=member), dictionary(f"{text} entry").dictionary
