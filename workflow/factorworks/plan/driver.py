"""The plan in the shapes that Snakemake asks for: input functions, params and handlers."""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from factorworks.errors import InputError, MissingData
from factorworks.plan.jobs import WORK, Job
from factorworks.plan.settings import read_yaml
from factorworks.plan.summary import missing_data, summary
from factorworks.plan.targets import Plan
from factorworks.sources.locate import Locator, mirrors, offline
from factorworks.sources.registry import Source

# On CSV files of 20 and 40 MB, no job's peak passed 1 GB plus this many bytes per byte of file.
BYTES_PER_INPUT_BYTE = 60


class Driver:
    def __init__(self, config: dict[str, Any], workflow: Any, checkpoints: Any) -> None:
        self._started, self._checkpoints = time.time(), checkpoints
        self._online = not offline() and workflow.is_main_process
        self._everything = False
        # After --directory, only the shell's variable says where the command was typed.
        typed_in = os.environ.get("PWD", ".") if workflow.overwrite_workdir else "."
        locator = Locator(mirrors=mirrors(typed_in))
        os.environ["FACTORWORKS_MIRROR"] = os.pathsep.join(map(str, locator.mirrors))
        with self._plain_errors():
            files = workflow.overwrite_configfiles or []
            own = [file for file in files if {"study", "own_data"} & set(read_yaml(file))]
            self.plan = Plan(config, own[-1].parent if own else Path.cwd(), locator, self._obtain)

    def inputs(self, rule: str) -> Callable[[Any], list[str]]:
        return lambda wildcards: [job.path for job in self._job(rule, wildcards).inputs.values()]

    def params(self, rule: str) -> dict[str, Callable[..., str]]:
        """Snakemake reruns a job when `key` changes. It ignores `spec`, which asks for `input`."""

        def spec(wildcards: Any, input: Any) -> str:
            job = self._job(rule, wildcards)
            return json.dumps(job.spec | {"inputs": list(job.inputs)})

        return {"key": lambda wildcards: self.plan.params(self._job(rule, wildcards)), "spec": spec}

    def memory(self, wildcards: Any, attempt: int, rulename: str) -> int:
        """In MB, from the sizes of the user's files behind a job; it doubles on each retry."""
        sources = self._job(rulename, wildcards).sources.values()
        own = [job for job in sources if job.spec["parser"].startswith("own")]
        size = sum(Path(p).stat().st_size for job in own for p in job.spec["_paths"].values())
        return (1000 + size * BYTES_PER_INPUT_BYTE // 10**6) * 2 ** (attempt - 1)

    def attempt(self, wildcards: Any) -> float:
        """Differs in every run, so that a failed download is tried again."""
        return self._started

    def download_spec(self, wildcards: Any) -> str:
        entry = self.plan.settings["sources"][wildcards.name]
        return json.dumps({"name": wildcards.name, "entry": entry, "inputs": []})

    def downloads(self) -> list[str]:
        """The default target's downloads, listed at once so that they can run side by side."""
        if not self._online:
            return []
        wanted: list[Source] = []
        scout = self.plan.fresh(wanted.append)
        with suppress(InputError):
            scout.exhibits(scout.settings["run"])
        return [
            f"{WORK}/download/{name}.txt" for name in {s.name: 0 for s in wanted if s.downloadable}
        ]

    def default_targets(self, wildcards: Any) -> list[str]:
        self._everything = True
        with self._plain_errors():
            report = self.plan.job("report", self.plan.own and f"{self.plan.own}/")
            if self.plan.own and list(report.inputs) == ["manifest"]:
                raise MissingData.of(list(self.plan.data.missing))
        files = [file for job in report.inputs.values() for file in job.files]
        return [report.path, *files]

    def start(self) -> None:
        from filelock import FileLock, Timeout

        self._lock = FileLock(".snakemake/factorworks.lock", thread_local=False)
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            sys.exit("Error: another run is working in this folder.")

    def print_summary(self) -> None:
        if self._everything:
            print(summary(self.plan), file=sys.stderr)

    def print_errors(self) -> None:
        """The jobs' messages once more, after Snakemake's own."""
        logs = [
            log
            for log in Path("results/logs").rglob("*.log")
            if log.stat().st_mtime > self._started
        ]
        texts = (log.read_text(encoding="utf-8") for log in logs)
        for message in dict.fromkeys(text for text in texts if text.startswith("Error: ")):
            print(message, end="", file=sys.stderr)

    def _job(self, rule: str, wildcards: Any) -> Job:
        with self._plain_errors():
            parts = (wildcards.get(key) for key in ("study", "name", "folder"))
            return self.plan.job(rule, ".".join(filter(None, parts)))

    def _obtain(self, source: Source) -> None:
        if self._online and source.downloadable:
            self._checkpoints.download.get(name=source.name)

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        """Snakemake would show any exception with a traceback."""
        try:
            yield
        except MissingData as error:
            sys.exit(f"Error: {error}.\n{missing_data(self.plan, error.sources)}")
        except InputError as error:
            sys.exit(f"Error: {error}")
