"""Loopback hosts that choose among user agents, are dead, or need a proxy or a certificate."""

import os
import shutil
import socket
import ssl
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import pytest
import requests

from factorworks import __version__
from factorworks.sources.fetch import DeadHosts, Fetcher, FetchError
from support import server

PRODUCT, DEFAULT = f"factorworks/{__version__}", f"python-requests/{requests.__version__}"
REFUSALS = {
    "400": lambda request: request.reply(400),
    "403": lambda request: request.reply(403),
    "reset": lambda request: None,
    "stall": lambda request: time.sleep(0.5),
}


@pytest.fixture(autouse=True)
def plain_network(monkeypatch):
    for name in list(os.environ):
        if name.upper().endswith(("_PROXY", "_CA_BUNDLE")):
            monkeypatch.delenv(name)


@pytest.fixture
def target(tmp_path):
    return tmp_path / "file.csv"


def quick(**changes):
    return Fetcher(**{"timeout": 0.25, "brief_timeout": 0.1, "backoff": 0.001} | changes)


def agents(seen):
    return [request.headers["User-Agent"] for request in seen]


def failure(url, target, fetcher=None):
    with pytest.raises(FetchError) as caught:
        (fetcher or quick())(url, target)
    return str(caught.value)


@contextmanager
def listener(talk):
    """A loopback port where `talk(connection)` handles the first caller."""

    def serve():
        with suppress(OSError), port.accept()[0] as connection:
            talk(connection)

    with socket.create_server(("127.0.0.1", 0)) as port:
        threading.Thread(target=serve, daemon=True).start()
        yield f"127.0.0.1:{port.getsockname()[1]}"


@pytest.mark.parametrize("refusal", REFUSALS)
@pytest.mark.parametrize(
    ("first", "refused", "served"),
    [("factorworks", PRODUCT, DEFAULT), ("requests", DEFAULT, PRODUCT)],
)
def test_a_refused_agent_gives_way_to_the_other_for_good(refusal, first, refused, served, target):
    def answer(request):
        if request.headers["User-Agent"] == served:
            return request.reply(200, b"data")
        return REFUSALS[refusal](request)

    with server(answer) as (address, seen):
        fetcher = quick()
        fetcher(f"{address}/one", target, first)
        fetcher(f"{address}/two", target, first)
    assert target.read_bytes() == b"data" and agents(seen) == [refused, served, served]


def test_a_hiccup_is_retried_with_the_agent_that_the_host_serves(target):
    answers = iter([REFUSALS["reset"], REFUSALS["400"], lambda r: r.reply(200, b"data")])
    with server(lambda request: next(answers)(request)) as (address, seen):
        quick()(address, target)
    assert agents(seen) == [PRODUCT, DEFAULT, PRODUCT]


def test_a_dead_host_gets_one_brief_try_in_later_runs_until_it_answers(target, tmp_path):
    dead, back = DeadHosts(tmp_path / "dead"), threading.Event()

    def answer(request):
        return request.reply(200, b"data") if back.is_set() else time.sleep(0.5)

    with server(answer) as (address, seen):
        first_run = quick(dead=dead)
        for path in ("one", "two"):
            assert failure(f"{address}/{path}", target, first_run) == "no answer in time"
        assert [request.path for request in seen] == ["/one", "/one"]
        # A run that waited its full time would see the host hang up.
        assert failure(address, target, quick(dead=dead, timeout=30)) == "no answer in time"
        back.set()
        quick(dead=dead, brief_timeout=30)(address, target)
    assert target.read_bytes() == b"data" and not list(dead.folder.iterdir())


def test_a_dead_host_gets_its_full_tries_again_after_a_day(target, tmp_path):
    dead, asked = DeadHosts(tmp_path / "dead"), []
    with server(lambda request: request.reply(503)) as (address, seen):
        for hours in (0, 23, 25):
            for mark in dead.folder.glob("*"):
                os.utime(mark, (time.time() - 3600 * hours,) * 2)
            seen.clear()
            failure(address, target, quick(dead=dead))
            asked.append(len(seen))
    assert asked == [3, 1, 3]


def test_a_slow_download_shows_its_progress_and_a_quick_one_nothing(target, capsys):
    with server(lambda request: request.reply(200, bytes(300_000))) as (address, _):
        quick()(address, target)
        assert capsys.readouterr().err == ""
        quick(progress_every=0)(address, target)
    lines = capsys.readouterr().err.splitlines()
    assert "Downloading file.csv: 0.1 of 0.3 MB" in lines and lines[-1].endswith("0.3 of 0.3 MB")


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_an_unknown_certificate_names_the_setting_that_mends_it(target, tmp_path, monkeypatch):
    options = "-x509 -nodes -newkey rsa:2048 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", "req", *options.split(), "-keyout", "key.pem", "-out", "own.pem"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "own.pem", tmp_path / "key.pem")

    def talk(connection):
        with context.wrap_socket(connection, server_side=True) as secure:
            secure.recv(4096)
            secure.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\ndata")

    with listener(talk) as host:
        reason = failure(f"https://{host}", target, quick(timeout=10))
        assert "certificate is not trusted" in reason and "REQUESTS_CA_BUNDLE" in reason
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "misspelt.pem"))
        assert "names no file" in failure(f"https://{host}", target)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "own.pem"))
    with listener(talk) as host:
        quick(timeout=10)(f"https://{host}", target)
    assert target.read_bytes() == b"data"


@pytest.mark.parametrize(
    ("scheme", "status", "cause"),
    [
        ("https", 407, "wants a login: set HTTPS_PROXY"),
        ("http", 407, "wants a login: set HTTP_PROXY"),
        ("https", 403, "refuses this host: change HTTPS_PROXY"),
    ],
)
def test_a_proxys_refusal_is_named_without_the_password(scheme, status, cause, target, monkeypatch):
    def talk(connection):
        connection.recv(4096)
        connection.sendall(f"HTTP/1.1 {status} No\r\nContent-Length: 0\r\n\r\n".encode())

    with listener(talk) as host:
        monkeypatch.setenv(f"{scheme.upper()}_PROXY", f"http://me:secret@{host}")
        reason = failure(f"{scheme}://{host}", target, quick(timeout=10))
    assert cause in reason and "secret" not in reason


def test_a_closed_port_a_closed_proxy_and_no_network_are_told_apart(target, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{closed.getsockname()[1]}"
        brisk = {"connect_timeout": 0.25}
        assert failure(f"https://{host}", target, quick(**brisk)) == "no connection"
        monkeypatch.setenv("HTTPS_PROXY", f"http://{host}")
        assert "proxy cannot be reached" in failure(f"https://{host}", target, quick(**brisk))

    def no_names(*_):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", no_names)
    assert failure(f"http://{host}", target) == "no such host, or no network"
