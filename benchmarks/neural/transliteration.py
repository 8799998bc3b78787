"""Restore NLLB-Seed's Nko from the toneless Latin that the `nko-latin` table makes of it.

python -m benchmarks.neural.transliteration CORPORA FOLDER
"""

from benchmarks.neural.runs import compare, parse_options, split, trained
from multitext.corpus.transliteration.transliterate import Transliterating
from multitext.engines.material import Bitext, Direction, Material
from tests.real.files import lines_of

DIRECTION = Direction("nqo_Latn", "nqo_Nkoo")


def main():
    options = parse_options(__doc__)
    to_latin, to_nko = (Transliterating(name).rules().apply for name in ("nko-latin", "latin-nko"))
    lines = filter(str.strip, lines_of(options.corpora / "nllb-seed/nqo_Nkoo"))
    train, dev, test = split(Bitext("Seed", DIRECTION, [(to_latin(each), each) for each in lines]))
    model = trained("transliterator", Material([train], [dev]), options.folder)
    outputs = {
        "The latin-nko table": list(map(to_nko, test.sources)),
        "The transliterator": model.translate(test.sources, DIRECTION),
    }
    compare(outputs, test.targets)


if __name__ == "__main__":
    main()
