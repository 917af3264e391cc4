"""One spelling for a series' name, whether it is read from a file or typed in an option."""

import unicodedata


def as_text(cell: object) -> str:
    """A cell as text, with a whole number written without '.0'."""
    return str(int(cell)) if isinstance(cell, float) and cell % 1 == 0 else str(cell)


def clean_name(cell: object) -> str:
    """A series' name, with accents composed and every run of white space as one space."""
    text = " ".join(map(str, cell)) if isinstance(cell, tuple) else as_text(cell)
    return " ".join(unicodedata.normalize("NFC", text).replace("\0", "").split())
