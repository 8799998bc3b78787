"""Words that nobody needs a dictionary for. An agreed term is shown whatever its words."""

import regex

from multitext.glossary.matching.inflection import plain, plain_words
from multitext.text.words import UNSPACED

LISTED = {
    "eng": """about after all also and any are been before being between both but can could did
        does each for from had has have her him his how into its may more most not one only other
        our out over she should some such than that the their them then there these they this those
        was were what when where which while who will with would you your""",
    "fra": """ainsi alors après aussi autre autres aux avaient avait avant avec avez avoir avons
        bien car ceci cela celle celles celui ces cet cette ceux chez comme dans des donc dont elle
        elles entre est étaient était étant été être eux ils les leur leurs lui mais même mes moi
        mon nos notre nous ont par pas peu peut plus pour quand que quel quelle qui sans sera ses
        soit son sont sous sur tous tout toute toutes très une vos votre vous""",
    "spa": """como con cuando del desde donde ella ellas ellos entre era esa ese eso esta están
        estas este esto estos fue han hasta hay las les los más muy nos para pero por que ser sin
        sobre son sus también una unas uno unos""",
}
FUNCTION_WORDS = {language: frozenset(plain_words(text)) for language, text in LISTED.items()}
SHORT = regex.compile(rf"(?!{UNSPACED}).{{0,2}}|\d+")


def is_function_word(word: str, language: str) -> bool:
    """In any language, a word of one or two letters counts as one, and so does a number."""
    word = plain(word)
    return bool(SHORT.fullmatch(word)) or word in FUNCTION_WORDS.get(language[:3], ())
