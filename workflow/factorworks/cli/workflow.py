"""The commands that go through Snakemake."""

import os
import re
import sys
from argparse import Namespace
from pathlib import Path

from factorworks.errors import InputError
from factorworks.home import HOME

# With any of these, the caller has said where jobs run and how many at once.
PLACEMENT = ("--cores", "-c", "--jobs", "-j", "--profile", "--executor", "-e")


def replicate(options: Namespace) -> None:
    _snakemake([], options.rest)


def run(options: Namespace) -> None:
    from factorworks.config.files import read_yaml

    if "study" not in read_yaml(options.study):
        raise InputError(f"{options.study} has no `study:` section. `factorworks init` writes one.")
    _snakemake(["--configfile", str(options.study.absolute())], options.rest)


def vintages(options: Namespace) -> None:
    for folder in (options.first, options.second):
        if not folder.is_dir():
            raise InputError(f"{folder} is not a folder.")
    from factorworks.exhibits.terminal import saved_table

    # A folder of its own has an empty cache, so the two mirrors are all that is read.
    place, mirrors = Path("results/vintages"), (options.first, options.second)
    os.environ["FACTORWORKS_MIRROR"] = os.pathsep.join(str(folder.resolve()) for folder in mirrors)
    os.environ["FACTORWORKS_OFFLINE"] = "1"
    target, layout = (
        "results/extensions/vintages.csv",
        "results/work/extensions/tables/vintages.json",
    )
    place = place.absolute()
    _snakemake([target, "--directory", str(place)], options.rest)
    print(f"{saved_table(place / layout)}\nEvery cell is in results/vintages/{target}")


def init(options: Namespace) -> None:
    text = (HOME / "config/example-study.yaml").read_text(encoding="utf-8")
    name = re.sub(r"[^A-Za-z0-9]+", "-", options.study.stem).strip("-")
    if re.fullmatch(r"[A-Za-z].*", name) and name != "study":
        text = text.replace("my-study", name)
    try:
        with options.study.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{options.study} exists already. Name another file.") from None
    print(f"Wrote {options.study}. Edit it, then: factorworks run {options.study}")


def _snakemake(own: list[str], given: list[str]) -> None:
    elsewhere = any(word.startswith(("--directory", "-d")) for word in [*own, *given])
    if not elsewhere and not os.access(".", os.W_OK):
        raise InputError(f"{Path.cwd()} is read-only. Run in another folder, or give --directory.")
    from snakemake.cli import main

    cores = [] if any(word.startswith(PLACEMENT) for word in given) else ["--cores", "all"]
    shared = [*cores, "--logger", "factorworks", "--snakefile", str(HOME / "Snakefile")]
    try:
        main([*own, *shared, *given])
    except SystemExit as ending:
        if ending.code:
            sys.exit(ending.code)
