"""One file over HTTP, with timeouts and a bounded number of tries."""

import time
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from factorworks import __version__

USER_AGENT = f"factorworks/{__version__} (academic replication workflow; python-requests)"
LARGEST_BYTES = 1_000_000_000
TRY_AGAIN = (408, 425, 429, 500, 502, 503, 504)


class FetchError(Exception):
    """An address gave no file. The message says why in a few words."""


@dataclass
class Fetcher:
    """Times are in seconds. It holds one connection at a time, and skips hosts found dead."""

    timeout: float = 30  # to connect, and between bytes
    deadline: float = 900  # for one whole try
    tries: int = 3
    backoff: float = 1  # before the second try; it doubles after that
    longest_wait: float = 120  # a longer Retry-After ends the tries
    _dead: set[str] = field(default_factory=set)

    def __call__(self, url: str, target: Path) -> None:
        host = urlsplit(url).netloc
        if host in self._dead:
            raise FetchError("no connection")
        for done in range(1, self.tries + 1):
            wait = self.backoff * 2 ** (done - 1)
            try:
                return self._once(url, target)
            except requests.HTTPError as error:
                reason = f"HTTP {error.response.status_code}"
                wait = max(wait, _retry_after(error.response))
                if error.response.status_code not in TRY_AGAIN or wait > self.longest_wait:
                    break
            except requests.RequestException as error:
                reason = "stalled or cut off" if target.exists() else _no_answer(error)
            if done < self.tries:
                time.sleep(wait)
        if reason == "no connection":
            self._dead.add(host)
        raise FetchError(reason)

    def _once(self, url: str, target: Path) -> None:
        target.unlink(missing_ok=True)
        end = time.monotonic() + self.deadline
        headers = {"User-Agent": USER_AGENT}
        with requests.get(url, headers=headers, timeout=self.timeout, stream=True) as response:
            response.raise_for_status()
            with target.open("wb") as file:
                for chunk in response.iter_content(8192):
                    file.write(chunk)
                    if file.tell() > LARGEST_BYTES or time.monotonic() > end:
                        raise FetchError("too large or too slow")


def _no_answer(error: requests.RequestException) -> str:
    return "no answer in time" if isinstance(error, requests.ReadTimeout) else "no connection"


def _retry_after(response: requests.Response) -> float:
    try:
        return Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    except InvalidHeader:
        return 0
