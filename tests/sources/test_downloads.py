"""Downloads from a loopback server that misbehaves."""

import io
import json
import time
import zipfile

import pytest

from factorworks.sources import fetch
from factorworks.sources.cache import download
from factorworks.sources.fetch import Fetcher
from factorworks.sources.locate import Locator, sha256
from factorworks.sources.origin import origin
from factorworks.sources.probe import probe
from factorworks.sources.refresh import refresh
from factorworks.sources.registry import declared
from support import inventory, market, on_loopback, server, serving, write_french

NAME = "Factors_CSV.zip"


@pytest.fixture(autouse=True)
def online(monkeypatch):
    monkeypatch.delenv("FACTORWORKS_OFFLINE")


@pytest.fixture
def good(tmp_path):
    return write_french(tmp_path / "site", "Factors", market(0, 24, 2)[0]).read_bytes()


@pytest.fixture
def locator(tmp_path):
    return Locator(tmp_path / "raw", [tmp_path / "first", tmp_path / "second"])


def source(*urls, **more):
    return declared("s", {"title": "S", "parser": "french", "files": {NAME: list(urls)}, **more})


def quick():
    return Fetcher(timeout=0.1, backoff=0.001)


def stored(locator):
    return {
        str(p.relative_to(locator.cache)): p.read_bytes()
        for p in locator.cache.rglob("*")
        if p.is_file()
    }


def wrong_members():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("readme.pdf", "moved")
    return file.getvalue()


FAULTS = {
    "404": (lambda r, good: r.reply(404), "HTTP 404", 1),
    "403": (lambda r, good: r.reply(403), "HTTP 403", 2),
    "hangs up": (lambda r, good: None, "hung up", 4),
    "429": (lambda r, good: r.reply(429), "HTTP 429", 3),
    "429 for an hour": (lambda r, good: r.reply(429, Retry_After=3600), "HTTP 429", 1),
    "500": (lambda r, good: r.reply(500), "HTTP 500", 3),
    "no answer": (lambda r, good: time.sleep(0.3), "no answer in time", 2),
    "stall": (lambda r, good: (r.reply(200, good[:50], len(good)), time.sleep(0.3)), "stalled", 4),
    "cut off": (lambda r, good: r.reply(200, good[:-30], len(good)), "cut off", 4),
    "short": (lambda r, good: r.reply(200, good[:-30]), "not a whole zip", 1),
    "empty": (lambda r, good: r.reply(200), "is empty", 1),
    "html": (lambda r, good: r.reply(200, b"<html>Quota exceeded</html>"), "is a web page", 1),
    "wrong members": (lambda r, good: r.reply(200, wrong_members()), NAME, 1),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_leaves_the_cache_intact_and_the_next_address_is_tried(fault, good, locator):
    misbehave, reason, tries = FAULTS[fault]
    with (
        server(lambda r: misbehave(r, good)) as (address, seen),
        server(lambda r: r.reply(200, good)) as (second, _),
    ):
        bad = source(address)
        assert reason in download(bad, locator, quick())
        assert len(seen) == tries and not stored(locator)

        assert download(source(address, second), locator, quick()) == ""
        before = stored(locator)
        assert before[NAME] == good and origin(locator.cache / NAME)["address"] == second

        ((fetched, line),) = refresh(bad, locator, quick())
        assert not fetched and reason in line and stored(locator) == before


def test_retry_after_and_backoff_set_the_waits(good, locator, monkeypatch):
    waits = []
    monkeypatch.setattr(fetch.time, "sleep", waits.append)
    answers = iter(
        [
            lambda r: r.reply(429, Retry_After=7),
            lambda r: r.reply(503),
            lambda r: r.reply(200, good),
        ]
    )
    with server(lambda r: next(answers)(r)) as (address, seen):
        assert download(source(address), locator, Fetcher()) == ""
    assert waits == [7, 2] and len(seen) == 3


def test_fred_is_first_asked_under_requests_name_and_global_q_under_ours(tmp_path):
    with server(lambda request: request.reply(404)) as (address, seen):
        data = inventory(tmp_path, **on_loopback(address))
        for name, agent in (("fred", "python-requests/"), ("q-factors", "factorworks/")):
            download(data.sources[name], data.locator)
            assert seen[-1].headers["User-Agent"].startswith(agent)


def test_a_download_remembers_a_dead_host_for_the_next_run(locator, monkeypatch):
    monkeypatch.setattr(fetch.time, "sleep", lambda seconds: None)
    with server(lambda request: request.reply(503)) as (address, seen):
        for asked_so_far in (3, 4):
            assert "HTTP 503" in download(source(address), locator)
            assert len(seen) == asked_so_far


def test_an_endless_body_and_a_wrong_hash_are_refused(good, locator, monkeypatch):
    with server(lambda r: r.reply(200, good)) as (address, _):
        assert "not the pinned one" in download(source(address, sha256="0" * 64), locator, quick())
        monkeypatch.setattr(fetch, "LARGEST_BYTES", 100)
        assert "too large" in download(source(address), locator, quick())
    assert not stored(locator)


def test_nothing_is_asked_for_when_offline_cached_or_mirrored(good, locator, monkeypatch):
    with server(lambda r: r.reply(200, good)) as (address, seen):
        monkeypatch.setenv("FACTORWORKS_OFFLINE", "1")
        assert "OFFLINE" in download(source(address), locator, quick())
        monkeypatch.delenv("FACTORWORKS_OFFLINE")
        (part,) = source().parts
        for seed, folder in enumerate([*reversed(locator.mirrors), locator.cache]):
            write_french(folder, "Factors", market(seed, 24, 2)[0])
            assert download(source(address), locator, quick()) == ""
            assert locator.find(source(), part) == folder / NAME
    assert not seen


def test_a_mirrors_file_that_is_not_data_is_passed_over_and_named(good, locator):
    for folder, content in zip(
        locator.mirrors, [b"version https://git-lfs.github.com/spec/v1", good], strict=True
    ):
        folder.mkdir()
        (folder / NAME).write_bytes(content)
    assert locator.find(source(), source().parts[0]) == locator.mirrors[1] / NAME
    assert locator.skipped[locator.mirrors[0] / NAME] == "is a Git LFS pointer"


def test_a_refresh_keeps_the_earlier_vintage_and_says_what_changed(good, locator, tmp_path):
    with server(serving(tmp_path / "site")) as (address, _):
        own = source(f"{address}/{NAME}")
        download(own, locator, quick())
        assert list(refresh(own, locator, quick())) == [(True, f"{NAME}: unchanged")]
        revised = market(0, 24, 2)[0].round(2)
        revised.loc["1960-03", "a1"] += 0.5
        revised.loc[revised.index[-1] + 1] = 1.0
        newer = write_french(tmp_path / "site", "Factors", revised)
        ((_, line),) = refresh(own, locator, quick())
    assert "1 values revised, 2 added, 0 removed; the largest revision is 0.5 (a1, 1960-03)" in line
    (kept,) = locator.cache.glob(f"earlier/*/{NAME}")
    assert (
        kept.read_bytes() == good and origin(kept) and sha256(locator.cache / NAME) == sha256(newer)
    )
    assert Locator(locator.cache, second=True).find(own, own.parts[0]) == kept


def test_a_probe_reports_each_address_up_to_the_first_release_that_works(tmp_path):
    for release in ("2025", "2024"):
        write_french(tmp_path, release, market(0, 24, 2)[0])
    (tmp_path / "page").write_text("<html>Moved</html>")
    with server(serving(tmp_path)) as (address, _):
        files = {"{release}_CSV.zip": [f"{address}/{{name}}"], NAME: [f"{address}/page"]}
        own = source(files=files, releases=[2026, 2025, 2024])
        assert list(probe(own, own.parts[0], quick())) == [
            (f"{address}/2026_CSV.zip", False, "HTTP 404"),
            (f"{address}/2025_CSV.zip", True, "1960-01 to 1961-12"),
            (f"{address}/page", False, f"{NAME} is a web page"),
        ]


def test_a_cache_record_of_format_1_is_read(good, locator):
    (locator.cache / "manifest").mkdir(parents=True)
    (locator.cache / NAME).write_bytes(good)
    record = {
        "format": 1,
        "address": "http://a",
        "sha256": sha256(locator.cache / NAME),
        "downloaded": "2027-01-02",
    }
    (locator.cache / f"manifest/{NAME}.json").write_text(json.dumps(record))
    assert origin(locator.cache / NAME) == {"address": "http://a", "downloaded": "2027-01-02"}
    (locator.cache / NAME).write_bytes(good + b" ")
    assert origin(locator.cache / NAME) == {}


def test_every_real_source_downloads_from_a_server_of_the_mirror(mirror, tmp_path):
    with server(serving(mirror)) as (address, _):
        data = inventory(tmp_path, **on_loopback(address))
        on_disk = [
            s
            for s in data.sources.values()
            if s.parts and not Locator(tmp_path, [mirror]).lacking(s)
        ]
        assert on_disk and [download(s, data.locator, Fetcher()) for s in on_disk] == [""] * len(
            on_disk
        )
    assert all(
        sha256(path) == sha256(mirror / path.name) for path in data.locator.cache.glob("*.*")
    )
    assert inventory(tmp_path / "elsewhere").missing(["french-5"]) == ["french-5"]
