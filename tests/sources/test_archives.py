import zipfile

import py7zr
import pytest

from factorworks.errors import InputError
from factorworks.frames import limits
from factorworks.sources.archives import open_member, read_members

MEMBERS = {"in/A.CSV": b"a" * 900, "in/b.txt": b"b", "__MACOSX/in/._A.CSV": b"junk"}


@pytest.fixture(params=["zip", "7z"])
def archive(request, tmp_path):
    path = tmp_path / f"data.{request.param}"
    with (zipfile.ZipFile if request.param == "zip" else py7zr.SevenZipFile)(path, "w") as packed:
        for name, content in MEMBERS.items():
            packed.writestr(*((name, content) if request.param == "zip" else (content, name)))
    return path


def test_members_come_in_the_order_asked(archive):
    assert read_members(archive, ["b.txt", "*.csv", "B.*"]) == [b"b", b"a" * 900, b"b"]


@pytest.mark.parametrize(("pattern", "message"), [("c.csv", "no member named c"), ("*", "several")])
def test_a_pattern_matches_one_member(archive, pattern, message):
    with pytest.raises(InputError, match=message):
        read_members(archive, [pattern])


@pytest.mark.parametrize("kept", [0, 10, 100])
def test_a_cut_off_archive(archive, kept):
    archive.write_bytes(archive.read_bytes()[:kept])
    with pytest.raises(InputError, match="not a complete"):
        read_members(archive, ["b.txt"])


def test_streaming_and_the_cap(tmp_path, monkeypatch):
    path = tmp_path / "big.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("big.csv", b"line\n" * 1000)
    with open_member(path, "*.CSV") as member:
        assert member.readline() == b"line\n"
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="5,000 bytes"), open_member(path, "*.csv"):
        pass
