"""The command that lists the built-in data, or writes some out."""

from argparse import Namespace

from factorworks.exhibits.text import to_csv
from factorworks.frames.periods import label
from factorworks.runtime.datasets import FRENCH, datasets, load


def data(options: Namespace) -> None:
    if options.name in (None, "french", FRENCH):
        titles = datasets(french=options.name is not None)
        width = max(map(len, titles.index), default=0)
        for name, title in titles.items():
            print(f"{name:{width}}  {title}")
        return
    frame = load(options.name).round(10)  # subtracting a rate leaves digits that mean nothing
    print(to_csv(frame.rename(index=label).rename_axis("date").reset_index()), end="")
