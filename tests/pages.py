"""Typesetting LaTeX, and opening a report in a browser."""

import html
import json
import os
import re
import shutil
import subprocess
from urllib.parse import unquote

import pytest

needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")
needs_chromium = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
WIDTHS = (390, 1280)


def typeset(path, output, folder=None):
    """What pdfLaTeX complains of: errors, and anything that runs off the page."""
    command = ["pdflatex", "-interaction=nonstopmode", f"-output-directory={output}", path]
    done = subprocess.run(command, cwd=folder or path.parent, capture_output=True, errors="replace")
    return re.findall(r"^(?:!|Overfull|.*too large).*", done.stdout, re.MULTILINE)


def text_of(page):
    """What a reader without scripts has before them."""
    body = re.sub(r"<(script|style)>.*?</\1>", "", page, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())


def chromium(folder, *words):
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += ["--disable-background-networking", "--disable-component-update"]
    # Its sandbox does not start as root, or on GitHub's runners.
    if os.environ.get("CI") or (hasattr(os, "geteuid") and os.geteuid() == 0):
        flags.append("--no-sandbox")
    command = ["chromium", *flags, f"--user-data-dir={folder}/profile", *words]
    return subprocess.run(command, capture_output=True, text=True, timeout=120).stdout


def in_browser(page, probe, folder):
    """At a phone's width and a desktop's, what the JavaScript `probe` returns, with the page's
    width and its dead links. Every exhibit is unfolded first."""
    script = """<script>onload = async () => {
        for (const each of document.querySelectorAll('details')) each.open = true;
        const dead = [...document.querySelectorAll('a[href^="#"]')].map(a => a.hash.slice(1))
            .filter(id => !document.getElementById(decodeURIComponent(id)));
        const width = document.documentElement.scrollWidth;
        const found = await (async () => { PROBE })().catch(error => ({error: `${error}`}));
        parent.postMessage([innerWidth, {width, dead, ...found}], '*');
    }</script>"""
    (folder / "report.html").write_text(page + script.replace("PROBE", probe), encoding="utf-8")
    # Frames, because Chromium's windows are never narrower than 500 pixels.
    frames = "".join(
        f'<iframe src="report.html" width="{w}" height="800"></iframe>' for w in WIDTHS
    )
    listener = """<p></p><script>const seen = {}; onmessage = event => {
        seen[event.data[0]] = event.data[1];
        document.querySelector('p').textContent = encodeURIComponent(JSON.stringify(seen));
    }</script>"""
    (folder / "frames.html").write_text(listener + frames)
    address = (folder / "frames.html").as_uri()
    dom = chromium(folder, "--virtual-time-budget=20000", "--dump-dom", address)
    seen = json.loads(unquote(re.search(r"<p>([^<]*)", dom)[1]))
    return {width: seen[str(width)] for width in WIDTHS}


def printed(page, folder):
    """The words of the page as Chromium prints it."""
    (folder / "print.html").write_text(page, encoding="utf-8")
    chromium(folder, f"--print-to-pdf={folder}/print.pdf", (folder / "print.html").as_uri())
    command = ["pdftotext", "-layout", folder / "print.pdf", "-"]
    return subprocess.run(command, capture_output=True, encoding="utf-8").stdout.split()
