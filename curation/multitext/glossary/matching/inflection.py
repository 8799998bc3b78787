"""The shapes in which a term is filed, and those in which a text's word is looked up."""

from collections.abc import Sequence
from functools import lru_cache

from multitext.text.words import fold, words

SNOWBALL = {
    "ara_Arab": "arabic", "arb_Arab": "arabic", "cat_Latn": "catalan", "ces_Latn": "czech",
    "dan_Latn": "danish", "deu_Latn": "german", "ekk_Latn": "estonian", "ell_Grek": "greek",
    "eng_Latn": "english", "epo_Latn": "esperanto", "est_Latn": "estonian", "eus_Latn": "basque",
    "fas_Arab": "persian", "fin_Latn": "finnish", "fra_Latn": "french", "gle_Latn": "irish",
    "hin_Deva": "hindi", "hun_Latn": "hungarian", "hye_Armn": "armenian",
    "ind_Latn": "indonesian", "ita_Latn": "italian", "lit_Latn": "lithuanian",
    "nep_Deva": "nepali", "nld_Latn": "dutch", "nob_Latn": "norwegian", "nor_Latn": "norwegian",
    "npi_Deva": "nepali", "pes_Arab": "persian", "pol_Latn": "polish", "por_Latn": "portuguese",
    "ron_Latn": "romanian", "rus_Cyrl": "russian", "sot_Latn": "sesotho", "spa_Latn": "spanish",
    "srp_Cyrl": "serbian", "srp_Latn": "serbian", "swe_Latn": "swedish", "tam_Taml": "tamil",
    "tur_Latn": "turkish", "ukr_Cyrl": "ukrainian", "ydd_Hebr": "yiddish", "yid_Hebr": "yiddish",
}  # fmt: skip

# Without a stemmer, a word may add a short ending to a term's word that is long enough.
MAX_ENDING = 3
MIN_STEM = 4
LONGEST_STEMMED = 60


def plain(word: str) -> str:
    return fold(word, keep_marks=False)


def plain_words(text: str) -> list[str]:
    return words(plain(text))


def patterns_of(phrase: str, language: str) -> set[tuple[str, ...]]:
    """Stems alone would miss a text without accents: a stemmer reads them."""
    found = [word for word in words(phrase) if plain(word)]
    shapes = {tuple(map(plain, found)), tuple(_stem(word, language) for word in found)}
    return shapes - {()}


def key_of(pattern: Sequence[str]) -> str:
    return max(pattern, key=len)


def shapes_of(word: str, language: str) -> set[str]:
    """What a pattern may hold in the place of this word of a text."""
    whole = plain(word)
    if _algorithm(language):
        return {whole, _stem(word, language)}
    shortest = max(MIN_STEM, len(whole) - MAX_ENDING)
    return {whole, *(whole[:length] for length in range(shortest, len(whole)))}


def _algorithm(language: str) -> str | None:
    return SNOWBALL.get("_".join(language.split("_")[:2]))


def _stem(word: str, language: str) -> str:
    algorithm = _algorithm(language)
    is_stemmed = algorithm and len(word) <= LONGEST_STEMMED
    return (is_stemmed and _snowball(fold(word), algorithm)) or plain(word)


@lru_cache(maxsize=20_000)
def _snowball(word: str, algorithm: str) -> str:
    import snowballstemmer  # loads every language, which an idle server does not need

    # A stemmer holds its word as it works, so threads cannot share one.
    return plain(snowballstemmer.stemmer(algorithm).stemWord(word))
