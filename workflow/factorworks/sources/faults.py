"""Why a request failed, in words that a user can act on, and what is worth trying next."""

import socket
import ssl
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

import requests
from urllib3.exceptions import InvalidHeader, ProtocolError
from urllib3.util import Retry

BUSY = (408, 425, 429, 500, 502, 503, 504)
UNWELCOME = (400, 403)
PROXY_LOGIN = 407


@dataclass(frozen=True)
class Fault:
    """One failed request."""

    reason: str
    may_pass: bool = False  # the same request may work in a moment
    may_be_agent: bool = False  # hosts do this to a user agent that they dislike
    whole_host: bool = False  # the host's other addresses would fail too
    retry_after: float = 0  # seconds, if the host names a wait


CUT_OFF = Fault("stalled or cut off", may_pass=True, may_be_agent=True)


def of_status(response: requests.Response) -> Fault:
    """The fault behind an answer that is not the file."""
    status = response.status_code
    if status == PROXY_LOGIN:
        return _of_proxy(response.url, str(status))
    return Fault(
        f"HTTP {status}",
        may_pass=status in BUSY,
        may_be_agent=status in UNWELCOME,
        retry_after=_retry_after(response),
    )


def of_error(url: str, error: OSError) -> Fault:
    """The fault behind a request that got no answer. It never quotes a proxy's password."""
    causes = list(_causes(error))
    if isinstance(error, requests.exceptions.ProxyError | requests.exceptions.InvalidProxyURL):
        return _of_proxy(url, str(causes[-1]))
    if isinstance(error, requests.exceptions.SSLError):
        return _of_certificate(causes)
    if isinstance(error, requests.ReadTimeout):
        return Fault("no answer in time", may_be_agent=True, whole_host=True)
    if any(isinstance(cause, ProtocolError) for cause in causes):
        return Fault("the host hung up", may_pass=True, may_be_agent=True)
    if any(isinstance(cause, socket.gaierror) for cause in causes):
        return Fault("no such host, or no network", may_pass=True, whole_host=True)
    if isinstance(error, requests.ConnectionError):
        return Fault("no connection", may_pass=True, whole_host=True)
    if "SOCKS" in str(error):
        return Fault("the proxy needs a package: pip install pysocks", whole_host=True)
    if "CA certificate bundle" in str(error):
        return Fault("REQUESTS_CA_BUNDLE or CURL_CA_BUNDLE names no file", whole_host=True)
    if isinstance(error, requests.TooManyRedirects):
        return Fault("it redirects without end")
    return Fault(f"the address, or that of the proxy in {_proxy_setting(url)}, is malformed")


def _of_proxy(url: str, detail: str) -> Fault:
    setting = _proxy_setting(url)
    if detail.removeprefix("Tunnel connection failed: ").startswith(str(PROXY_LOGIN)):
        reason = f"the proxy wants a login: set {setting}=http://USER:PASSWORD@HOST:PORT"
    elif detail.startswith("Tunnel connection failed"):
        reason = f"the proxy refuses this host: change {setting}, or add the host to NO_PROXY"
    else:
        reason = f"the proxy cannot be reached: correct or unset {setting}"
    return Fault(reason, whole_host=True)


def _proxy_setting(url: str) -> str:
    return "HTTP_PROXY" if urlsplit(url).scheme == "http" else "HTTPS_PROXY"


def _of_certificate(causes: list[BaseException]) -> Fault:
    remedy = "if your network has its own certificate, name that file in REQUESTS_CA_BUNDLE"
    for cause in causes:
        if isinstance(cause, ssl.SSLCertVerificationError):
            why = cause.verify_message.rstrip(".")
            return Fault(f"its certificate is not trusted, {why}: {remedy}", whole_host=True)
    return Fault(f"no secure connection: {remedy}", may_pass=True, whole_host=True)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """The error and those behind it: requests wraps urllib3's, which wrap the system's."""
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__


def _retry_after(response: requests.Response) -> float:
    try:
        return Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    except InvalidHeader:
        return 0
