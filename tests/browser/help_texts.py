"""What the tests of help are seeded with. The Nko words stand in for translations."""

MARKUP = "<img src=x><b>bold</b>"
RIVER, AVOIDED, WATER, PEOPLE = "ߓߊ߯", "ߞߐߝߋ", "ߖߌ", "ߡߐ߱ߟߎ"
SOURCES = [
    "The rivers carry water to 12 towns.",
    f"The water is cold. {MARKUP}",
    "Boats cross the river.",
]
MATCHED = f"{RIVER} {WATER} ߛߏ ߁߂"
EARLIER = {"The rivers carry water to 12 farms.": MATCHED, f"𝔸 {MARKUP}": f"{PEOPLE} ߒߞߏ"}
