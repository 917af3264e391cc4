"""What several test modules share: running the workflow, and files in the publishers' layouts."""

import os
import re
import shutil
import subprocess
import sys
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pandas as pd

from factorworks.config.files import defaults, merged
from factorworks.runtime.inventory import Inventory
from factorworks.runtime.tables import Tables
from factorworks.sources.locate import Locator

ROOT = Path(__file__).resolve().parents[1]


def market(seed, periods, assets, factors=3):
    """Monthly excess returns with a factor structure and small alphas, and the factors."""
    random = np.random.default_rng(seed)
    f = random.normal(0.5, 4 / np.arange(1, factors + 1), (periods, factors))
    betas = random.normal(0, 0.6, (factors, assets)) + np.eye(factors, 1)
    x = random.normal(0.1, 0.15, assets) + f @ betas + random.normal(0, 2, (periods, assets))
    months = pd.period_range("1960-01", periods=periods, freq="M")
    return (
        pd.DataFrame(x, months, [f"a{i}" for i in range(assets)]),
        pd.DataFrame(f, months, [f"f{i}" for i in range(factors)]),
    )


def inventory(folder, *mirrors, **changes):
    return Inventory(merged(defaults(), changes), folder, Locator(folder / "raw", list(mirrors)))


def tables(folder, *mirrors, **changes):
    """Sources and portfolios by name, built in this process."""
    return Tables(inventory(folder, *mirrors, **changes))


def checkout(folder):
    """A copy of the project to run in, or to edit."""
    skip = shutil.ignore_patterns("raw")
    for name in ("workflow", "config", "profiles", "envs", "resources"):
        shutil.copytree(ROOT / name, folder / name, ignore=skip)
    shutil.copy(ROOT / "Snakefile", folder)
    return folder


def environment(**variables):
    return os.environ | {f"FACTORWORKS_{key.upper()}": str(v) for key, v in variables.items()}


def run(folder, module, *words, ok=True, **variables):
    """`python -m module`; gives all that it printed. Keywords set FACTORWORKS_ variables."""
    command = [sys.executable, "-m", module, *map(str, words)]
    done = subprocess.run(
        command,
        cwd=folder,
        env=environment(**variables),
        capture_output=True,
        text=True,
        timeout=400,
    )
    output = done.stdout + done.stderr
    assert (done.returncode == 0) == ok, output[-5000:]
    return output


def snakemake(folder, *words, **options):
    return run(
        folder, "snakemake", "--cores", "8", "--snakefile", _snakefile(folder), *words, **options
    )


def _snakefile(folder):
    return folder / "Snakefile" if (folder / "Snakefile").exists() else ROOT / "Snakefile"


def jobs(output):
    """The jobs that a run or a dry run lists, by their logs' names."""
    return set(re.findall(r"log: results/logs/(\S+)\.log", output))


def write_french(folder, name, table, vintage="202001"):
    """A frame by month as a file of French's library."""
    rows = table.set_axis(table.index.strftime("%Y%m")).rename_axis("").to_csv(float_format="%.2f")
    text = f"This file was created using the {vintage} CRSP database.\n\n{rows}\nCopyright\n"
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / f"{name}_CSV.zip", "w") as archive:
        archive.writestr(f"{name}.csv", text)
    return folder / f"{name}_CSV.zip"


def french_mirror(folder, seed=0):
    """Random numbers under the names of the files behind FF6 on the size and momentum sort."""
    assets, factors = market(seed, 720, 25, 6)
    factors.columns = ["Mkt-RF", "SMB", "HML", "RMW", "CMA", "Mom"]
    write_french(folder, "F-F_Research_Data_Factors", factors.iloc[:, :3].assign(RF=0.3))
    write_french(folder, "F-F_Research_Data_5_Factors_2x3", factors.iloc[:, :5].assign(RF=0.3))
    write_french(folder, "F-F_Momentum_Factor", factors[["Mom"]])
    write_french(folder, "25_Portfolios_ME_Prior_12_2", assets + 0.3)
    return folder


@contextmanager
def server(answer):
    """A loopback server where `answer(request)` handles each GET. Gives its address and log."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self)
            answer(self)

        def reply(self, status=200, body=b"", length=None, **headers):
            self.send_response(status)
            for name, value in {"Content-Length": length or len(body), **headers}.items():
                self.send_header(name.replace("_", "-"), str(value))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{httpd.server_port}", requests
        httpd.shutdown()


def serving(folder):
    def answer(request):
        path = folder / request.path.lstrip("/")
        request.reply(200, path.read_bytes()) if path.is_file() else request.reply(404)

    return answer


def on_loopback(address):
    """Config that gives every source no address but this one."""
    sources = defaults()["sources"]
    return {
        "sources": {
            name: {"files": {file: [f"{address}/{{name}}"] for file in entry["files"]}}
            for name, entry in sources.items()
            if "files" in entry
        }
    }
