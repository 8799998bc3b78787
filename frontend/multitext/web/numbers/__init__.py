"""How numbers are written in the languages for which Django groups no digits, as CLDR has it."""
