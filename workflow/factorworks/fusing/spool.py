"""Rows that pile up during a walk, kept out of memory once they are many."""

import os
import weakref
from tempfile import SpooledTemporaryFile

import numpy as np

from factorworks.arrays import Array

# Above this many bytes, the rows move to a temporary file.
IN_MEMORY = 4_000_000


class Spool:
    """An array (rows, width) that is written a few rows at a time, and read whole."""

    def __init__(self, width: int) -> None:
        self.width, self._rows = width, 0
        self._file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def append(self, rows: Array) -> None:
        self._file.seek(0, os.SEEK_END)
        self._file.write(rows.tobytes())
        self._rows += len(rows)

    def read(self) -> Array:
        rows = np.empty((self._rows, self.width))
        self._file.seek(0)
        self._file.readinto(rows.data)
        return rows
