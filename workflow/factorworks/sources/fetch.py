"""One file over HTTP, with timeouts and a bounded number of tries."""

import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, urlsplit

import requests

from factorworks import __version__
from factorworks.sources.faults import CUT_OFF, Fault, of_error, of_status

# Some hosts refuse the first, and some the second. Both say truly what is calling.
AGENTS = {
    "factorworks": f"factorworks/{__version__}",
    "requests": requests.utils.default_user_agent(),
}
LARGEST_BYTES = 1_000_000_000
SECONDS_PER_DAY = 24 * 60 * 60


class FetchError(Exception):
    """An address gave no file. The message says why in a few words."""


@dataclass(frozen=True)
class DeadHosts:
    """Hosts that failed in the last day, kept between runs as one empty file each."""

    folder: Path

    def __contains__(self, host: str) -> bool:
        try:
            return time.time() - self._mark(host).stat().st_mtime < SECONDS_PER_DAY
        except FileNotFoundError:
            return False

    def add(self, host: str) -> None:
        if host not in self:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._mark(host).touch()

    def discard(self, host: str) -> None:
        self._mark(host).unlink(missing_ok=True)

    def _mark(self, host: str) -> Path:
        return self.folder / f"{quote(host, safe='')}.host"


@dataclass
class Fetcher:
    """Downloads one file at a time. Times are in seconds.

    A host in `dead` gets one brief try: a run soon gives up on it, yet notices that it is back.
    """

    dead: DeadHosts | set[str] = field(default_factory=set)
    connect_timeout: float = 10
    timeout: float = 30  # between bytes
    brief_timeout: float = 3  # in place of both, for a dead host
    deadline: float = 900  # for one whole try
    tries: int = 3
    backoff: float = 1  # before the second try; it doubles after that
    longest_wait: float = 120  # a longer Retry-After ends the tries
    progress_every: float = 3
    _given_up: dict[str, str] = field(default_factory=dict)  # the reason, by host
    _welcome: dict[str, str] = field(default_factory=dict)  # the agent that worked, by host

    def __call__(self, url: str, target: Path, agent: str = "factorworks") -> None:
        """Save `url` as `target`, trying `agent` first, or raise FetchError."""
        host = urlsplit(url).netloc
        if host in self._given_up:
            raise FetchError(self._given_up[host])
        fault = self._with_retries(url, target, self._welcome.get(host, agent))
        if fault and (fault.may_pass or fault.whole_host):
            self.dead.add(host)
        else:
            self.dead.discard(host)
        if fault:
            if fault.whole_host:
                self._given_up[host] = fault.reason
            raise FetchError(fault.reason)

    def _with_retries(self, url: str, target: Path, agent: str) -> Fault | None:
        host = urlsplit(url).netloc
        tries, timeouts = self.tries, (self.connect_timeout, self.timeout)
        if host in self.dead:
            tries, timeouts = 1, (self.brief_timeout, self.brief_timeout)
        agents = [agent, *(other for other in AGENTS if other != agent)]
        for done in range(1, tries + 1):
            agent, fault = self._with_each_agent(url, target, agents, timeouts)
            if fault is None or not fault.may_be_agent:
                self._welcome[host] = agent
            if fault is None or not fault.may_pass or done == tries:
                break
            wait = max(self.backoff * 2 ** (done - 1), fault.retry_after)
            if wait > self.longest_wait:
                break
            time.sleep(wait)
            agents = [agent] if fault.may_be_agent else agents[agents.index(agent) :]
        return fault

    def _with_each_agent(
        self, url: str, target: Path, agents: list[str], timeouts: tuple[float, float]
    ) -> tuple[str, Fault | None]:
        """The first agent that the host deals with or, failing that, the one worth another try."""
        faults = {}
        for agent in agents:
            fault = self._once(url, target, agent, timeouts)
            if fault is None or not fault.may_be_agent:
                return agent, fault
            faults[agent] = fault
        return max(faults.items(), key=lambda item: (item[1].may_pass, item[1].whole_host))

    def _once(
        self, url: str, target: Path, agent: str, timeouts: tuple[float, float]
    ) -> Fault | None:
        headers = {"User-Agent": AGENTS[agent]}
        try:
            response = requests.get(url, headers=headers, timeout=timeouts, stream=True)
        except OSError as error:
            return of_error(url, error)
        with response:
            if not response.ok:
                return of_status(response)
            try:
                return self._save(response, target)
            except requests.RequestException:
                return CUT_OFF

    def _save(self, response: requests.Response, target: Path) -> Fault | None:
        started = reported = time.monotonic()
        with target.open("wb") as file:
            for chunk in response.iter_content(8192):
                file.write(chunk)
                now = time.monotonic()
                if file.tell() > LARGEST_BYTES or now - started > self.deadline:
                    return Fault("too large or too slow")
                if now - reported >= self.progress_every:
                    reported = now
                    _show_progress(target.name, file.tell(), response)
        return None


def _show_progress(name: str, size: int, response: requests.Response) -> None:
    """A line, not a bar: several jobs write to one terminal."""
    length, total = response.headers.get("Content-Length", ""), ""
    if length.isdecimal() and "Content-Encoding" not in response.headers:
        total = f" of {int(length) / 1e6:.1f}"
    print(f"Downloading {name}: {size / 1e6:.1f}{total} MB", file=sys.stderr, flush=True)
