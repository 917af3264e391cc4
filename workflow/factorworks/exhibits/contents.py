"""What one exhibit shows, and what each part of it rests on."""

from dataclasses import dataclass
from typing import Any

from factorworks.provenance import Provenance

MARK = "†"
SHORT = "Shorter sample than asked for."


def marked(name: str, provenance: Provenance) -> str:
    return name + MARK if provenance.stand_ins else name


@dataclass(frozen=True)
class Contents:
    study: str
    name: str
    kind: str
    title: str
    panels: dict[str, Provenance]  # by set of test assets, including those that are missing
    models: dict[str, Provenance]  # likewise
    whole: Provenance  # of all that is at hand; `missing` if that is too little for the exhibit
    source_names: dict[str, str]  # what the CSV file calls each source
    makers: dict[str, str]  # and what the notes call it
    absent_factors: list[str]  # wanted for a search or a spanning regression, but missing
    us_models: list[str]
    families: dict[str, list[str]]
    methods: list[str] | None
    protocols: list[str] | None
    radius: float | None
    factor_names: dict[str, str]
    note: str = ""
    no_second_vintage: bool = False

    @property
    def why_not_built(self) -> str:
        if self.no_second_vintage:
            return "only one vintage of the data is at hand"
        return self.whole.why_missing

    @property
    def panels_at_hand(self) -> list[str]:
        return [key for key, panel in self.panels.items() if not panel.missing]

    @classmethod
    def from_dict(cls, plain: dict[str, Any]) -> "Contents":
        """The inverse of `dataclasses.asdict`, since a rule's params must be plain values."""
        typed: dict[str, Any] = {"whole": Provenance(**plain["whole"])}
        for part in ("panels", "models"):
            typed[part] = {key: Provenance(**entry) for key, entry in plain[part].items()}
        return cls(**plain | typed)
