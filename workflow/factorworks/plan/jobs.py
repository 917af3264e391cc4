"""A job: one run of one rule, with everything that decides its result."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

WORK = "results/work"
OTHER = "@other"  # ends the name of a job that reads the second vintage of a file


@dataclass(eq=False)
class Job:
    rule: str
    name: str
    spec: dict[str, Any]
    inputs: dict[str, "Job"] = field(default_factory=dict)
    # What its exhibits must say: stand-ins and simulated data, and lesser caveats.
    labels: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def path(self) -> str:
        """The output that other jobs read."""
        if self.rule in ("table", "figure"):
            return f"{WORK}/{self.rule}/{self.name}.json"
        return self.spec.get("path") or f"{WORK}/{self.rule}/{self.name}"

    @property
    def files(self) -> list[str]:
        """The outputs that people read."""
        endings = {"table": ["csv", "tex"], "figure": ["pdf", "png"]}.get(self.rule, [])
        return [f"results/{self.name.replace('.', '/')}.{ending}" for ending in endings] or [
            self.path
        ]

    @property
    def sources(self) -> dict[str, "Job"]:
        """The source jobs that it rests on, by name."""
        return {self.name: self} if self.rule == "source" else sources_of(self.inputs.values())


def sources_of(jobs: Iterable[Job]) -> dict[str, Job]:
    return {name: source for job in jobs for name, source in job.sources.items()}


def distinct(lists: Iterable[Iterable[str]]) -> list[str]:
    return list(dict.fromkeys(item for items in lists for item in items))


def slug(text: str) -> str:
    """A file name for any text. Different texts get different names, whatever the case rules."""
    plain = re.sub(r"[^A-Za-z0-9]+", "-", text).strip("-")[:40]
    if plain == text.lower() == text and text:
        return text
    return f"{plain}-{hashlib.sha256(text.encode()).hexdigest()[:6]}".lstrip("-")
