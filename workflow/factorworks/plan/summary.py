"""What a run says at its end."""

import textwrap
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from factorworks.plan.exhibits import NoSecondVintage
from factorworks.plan.jobs import WORK, distinct, sources_of
from factorworks.plan.targets import Plan
from factorworks.sources.locate import offline, sha256


def summary(plan: Plan) -> str:
    found = plan.exhibits(plan.settings["run"])
    counts = Counter(key.partition(".")[0] for key in found.built)
    lines = ["", f"Report: results/{plan.own and plan.own + '/'}report.html"]
    lines += [f"Built: {count} exhibits in results/{study}/" for study, count in counts.items()]
    reasons: dict[str, list[str]] = {}
    for key, error in found.absent.items():
        name = key.replace(".", "/")
        stale = any(Path("results").glob(f"{name}.*"))
        if stale or not (plan.own and isinstance(error, NoSecondVintage)):
            reason = "missing data" if error.sources else str(error)
            reasons.setdefault(
                reason + "; the files there are from an earlier run" * stale, []
            ).append(name)
    lines += [_wrapped(f"Not built ({why}): {', '.join(names)}") for why, names in reasons.items()]
    specs = [job.spec for job in found.built.values()]
    lost = distinct(
        [
            entry.get("name", key)
            for key, entry in (spec["panels"] | spec["models"]).items()
            if entry["absent"]
        ]
        for spec in specs
    )
    lines += [_wrapped(f"Left out of the exhibits that were built: {', '.join(lost)}")] * bool(lost)
    lines += distinct(spec["labels"] for spec in specs)
    lines += _shadowed(plan, sources_of(found.built.values()))
    return "\n".join([*lines, missing_data(plan, plan.data.missing)]).rstrip()


def missing_data(plan: Plan, sources: Iterable[str]) -> str:
    """For each source, the files to get, their addresses and where to put them."""
    lines = [f"Skipped {path}: it {why}." for path, why in plan.data.locator.skipped.items()]
    for entry in plan.lacking(sources):
        lines.append(f"Missing source {entry['source']} ({entry['title']}):")
        if entry["source"] in plan.data.locator.withheld:
            lines.append("  left out, because the frozen run did without it")
            continue
        for name, urls in entry["files"].items():
            lines.append(
                f"  put {urls[0] if urls else 'the file'} at {plan.data.locator.cache / name}"
            )
        attempt = Path(WORK, "download", f"{entry['source']}.txt")
        if attempt.is_file() and not offline():
            lines.append(f"  the download failed: {attempt.read_text(encoding='utf-8')}")
        if entry["source"].startswith("french."):
            from factorworks.sources.catalogue import suggestion

            lines += filter(None, [suggestion(entry["title"], plan.data.locator)])
    return "\n".join(lines)


def _shadowed(plan: Plan, sources: Iterable[str]) -> list[str]:
    """Cached files that were read in place of a mirror's different copy."""
    locator, names = plan.data.locator, []
    for source in filter(None, map(plan.data.sources.get, sources)):
        for part in source.parts:
            path = locator.find(source, part)
            if path and path.parent == locator.cache:
                copies = (folder / path.name for folder in locator.mirrors)
                names += [path.name] * any(
                    c.is_file() and sha256(c) != sha256(path) for c in copies
                )
    text = f"Read from {locator.cache}, though a mirror has another vintage: {', '.join(names)}"
    return [_wrapped(text)] * bool(names)


def _wrapped(text: str) -> str:
    return textwrap.fill(text, 100, subsequent_indent="  ", break_on_hyphens=False)
