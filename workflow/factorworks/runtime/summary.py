"""What a run says at its end."""

import textwrap
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from factorworks.exhibits.contents import Contents
from factorworks.names import distinct
from factorworks.runtime.exhibits import exhibit_files
from factorworks.runtime.inventory import Inventory
from factorworks.sources.locate import offline, sha256

DOWNLOADS = Path("results/work/downloads")


def summary(inventory: Inventory, exhibits: list[Contents]) -> str:
    built = [each for each in exhibits if not each.why_not_built]
    lines = ["", f"Report: {inventory.config.report_folder}/report.html"]
    for study, count in Counter(each.study for each in built).items():
        lines.append(f"Built: {count} exhibits in results/{study}/")
    lines += _not_built(each for each in exhibits if each.why_not_built)
    parts = [part for each in built for part in (*each.panels.values(), *each.models.values())]
    if lost := distinct([(part.name for part in parts if part.missing)]):
        lines.append(_wrapped(f"Left out of the exhibits that were built: {', '.join(lost)}"))
    lines += distinct(each.whole.stand_ins for each in built)
    if shadowed := _shadowed(inventory, distinct(each.whole.sources for each in built)):
        cache, names = inventory.locator.cache, ", ".join(shadowed)
        lines.append(_wrapped(f"Read from {cache}, though a mirror has another vintage: {names}"))
    return "\n".join([*lines, missing_data(inventory, inventory.given_up)]).rstrip()


def download_failure(source: str) -> str:
    """Why the last download of a source failed, or ""."""
    receipt = DOWNLOADS / f"{source}.txt"
    return receipt.read_text(encoding="utf-8") if receipt.is_file() else ""


def missing_data(
    inventory: Inventory,
    sources: Iterable[str],
    failure_of: Callable[[str], str | None] = download_failure,
) -> str:
    """For each source, the files to get, their addresses and where to put them."""
    locator = inventory.locator
    lines = [f"Skipped {path}: it {why}." for path, why in locator.skipped.items()]
    for name in sources:
        title = inventory.sources[name].title
        lines.append(f"Missing source {name} ({title}):")
        if name in locator.withheld:
            lines.append("  left out, because the frozen run did without it")
            continue
        for file, urls in inventory.files_to_get(name).items():
            lines.append(f"  put {urls[0] if urls else 'the file'} at {locator.cache / file}")
        if not offline() and (failure := failure_of(name)):
            lines.append(f"  the download failed: {failure}")
        if name.startswith("french."):
            from factorworks.sources.catalogue import suggestion

            lines += filter(None, [suggestion(title, locator)])
    return "\n".join(lines)


def job_errors(since: float) -> str:
    """The messages of the jobs that have failed, which Snakemake's own output buries."""
    logs = [log for log in Path("results/logs").rglob("*.log") if log.stat().st_mtime > since]
    texts = [log.read_text(encoding="utf-8") for log in logs]
    return "".join(dict.fromkeys(text for text in texts if text.startswith("Error: ")))


def _not_built(exhibits: Iterable[Contents]) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for each in exhibits:
        reason = "missing data" if each.whole.missing else each.why_not_built
        if any(Path(file).exists() for file in exhibit_files(each.study, each.name, each.kind)):
            reason += "; the files there are from an earlier run"
        by_reason.setdefault(reason, []).append(f"{each.study}/{each.name}")
    return [_wrapped(f"Not built ({why}): {', '.join(names)}") for why, names in by_reason.items()]


def _shadowed(inventory: Inventory, sources: Iterable[str]) -> list[str]:
    """Cached files that were read in place of a mirror's different copy."""
    locator, names = inventory.locator, []
    for source in sources:
        for path in inventory.files(source).values():
            copies = filter(Path.is_file, (folder / path.name for folder in locator.mirrors))
            if path.parent == locator.cache and any(sha256(c) != sha256(path) for c in copies):
                names.append(path.name)
    return names


def _wrapped(text: str) -> str:
    return textwrap.fill(text, 100, subsequent_indent="  ", break_on_hyphens=False)
