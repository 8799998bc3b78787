"""What the decoder weighs, and each weight before tuning."""

import numpy as np

DEFAULT_WEIGHTS = {
    # Of a phrase pair: log probabilities of the phrases and of their words, both ways.
    "forward": 0.5,
    "backward": 0.3,
    "forward words": 0.4,
    "backward words": 0.3,
    "seen once": -0.8,
    "seen near": 0.3,  # in a corpus that resembles the dev set
    "stray sources": 0.5,  # words that are linked to none
    "stray targets": 0.0,
    # Of how a translation was found.
    "by stem": -1.0,
    "transliterated": -2.0,
    "copied": -4.0,
    "dropped": -5.0,
    "name": 2.0,  # a word with a capital that is transliterated or copied
    "phrases": 0.0,
    "words": 2.0,
    "characters": 0.3,
    # Of the whole translation.
    "general language": 0.3,
    "near language": 0.4,
    "distortion": -0.4,
    "orientation": 0.3,
}
FEATURE = {name: place for place, name in enumerate(DEFAULT_WEIGHTS)}
OF_A_PAIR = slice(0, FEATURE["by stem"])
LANGUAGE = slice(FEATURE["general language"], FEATURE["distortion"])
FOLLOWS, SWAPS, JUMPS = range(3)
"""Where a phrase's source stands against that of the phrase before it."""


def default_weights() -> np.typing.NDArray[np.float32]:
    return np.array(list(DEFAULT_WEIGHTS.values()), np.float32)
