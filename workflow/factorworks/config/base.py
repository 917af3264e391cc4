"""What all settings share: unknown keys are refused, and values are read as people type them."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from factorworks.errors import InputError, require_known

SECTIONS = (
    *("priors", "bootstrap", "search", "history", "spanning", "fusing", "own_data", "describe"),
    *("compare_sharpe", "risk_premia", "hj_distance", "model_probabilities", "alpha_test"),
    "scorecard",
)
NEEDS_QUOTES = "YAML reads this word as {}. Put it in quotes."


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, given: Any) -> Any:
        """`fusing:` with nothing under it asks for the defaults, and `end:` for no limit."""
        if not isinstance(given, dict):
            return given
        fields = {field.alias or key: field for key, field in cls.model_fields.items()}
        require_known("key", given, fields)
        kept = {}
        for key, value in given.items():
            if isinstance(value, bool) and fields[key].annotation is not bool:
                raise InputError(f"{key}: {NEEDS_QUOTES.format(value)}")
            if value is not None:
                kept[key] = value
            elif key in SECTIONS:
                kept[key] = {}
        return kept

    def pick(self, *keys: str) -> dict[str, Any]:
        """Some settings as plain values, which is what a rule's params must be."""
        return self.model_dump(include=set(keys))


def _without_repeats(items: list[Any]) -> list[Any]:
    for item in items:
        if items.count(item) > 1:
            raise InputError(f"{item!r} appears twice.")
    return items


AnyCase = BeforeValidator(lambda word: word.lower() if isinstance(word, str) else word)
Unique = AfterValidator(_without_repeats)

Text = Annotated[str, Field(min_length=1)]
Names = Annotated[list[Text], Unique]
Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=60)]
Date = Annotated[str, Field(pattern=r"^\d{4}")]
Count = Annotated[int, Field(ge=1)]
All = Annotated[Literal["all"], AnyCase]
