"""How much one import may hold. The length of a text is limited in `text.typed`."""

MAX_FILES = 1_000
MAX_LISTING = 2 * 2**20
"""Bytes in a zip archive's list of files, which takes ten times that in memory."""
MAX_ROWS = 10_000_000
MAX_UNPACKED = 8 * 2**30
"""Bytes in a zip archive, once unpacked."""
MAX_PACKING = 200
"""How many times smaller than its contents a large archive may be. Text packs about 4 to 1."""
MAX_WORKBOOK = 2**30
"""Bytes in a workbook, once unpacked. Unlike other files, a sheet is read whole."""
MAX_CELLS = 25_000_000
"""In the rectangle that a sheet's cells span."""
MAX_RECORD = 16_000_000
"""Characters in one row of a table, line of JSON or unit of XML."""
MAX_COLUMNS = 2_000
"""Languages and metadata names together."""
MAX_ID_LENGTH = 200
