"""Typesetting LaTeX, and opening a report in a browser."""

import re
import subprocess


def typeset(path, output):
    """What pdfLaTeX complains of: errors, and anything that runs off the page."""
    command = ["pdflatex", "-interaction=nonstopmode", f"-output-directory={output}", path.name]
    done = subprocess.run(command, cwd=path.parent, capture_output=True, errors="replace")
    return re.findall(r"^(?:!|Overfull|.*too large).*", done.stdout, re.MULTILINE)
