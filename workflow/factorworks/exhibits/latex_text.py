"""Any text as LaTeX that prints it: Greek letters, accents and symbols need no package."""

import re
import unicodedata

ESCAPES = {char: "\\" + char for char in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    '"': "''",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "`": "{`}",
    "\xa0": "~",
}
# fmt: off
IN_TEXT = {
    "–": "--", "—": "---", "‘": "{`}", "’": "'", "“": "{``}", "”": "''", "…": r"\dots{}", "‐": "-",
    "ß": r"\ss{}", "æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}", "ø": r"\o{}",
    "Ø": r"\O{}", "ł": r"\l{}", "Ł": r"\L{}", "ı": r"\i{}", "£": r"\pounds{}", "§": r"\S{}",
    "€": r"\texteuro{}", "¥": r"\textyen{}", "¢": r"\textcent{}", "©": r"\textcopyright{}",
    "®": r"\textregistered{}", "™": r"\texttrademark{}", "‰": r"\textperthousand{}",
    "½": "1/2", "¼": "1/4", "¾": "3/4",
}
# These are not in LaTeX's default font encoding.
IN_T1 = {
    "ð": "dh", "Ð": "DH", "þ": "th", "Þ": "TH", "đ": "dj", "Đ": "DJ", "«": "guillemotleft",
    "»": "guillemotright", "„": "quotedblbase",
}
GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi o pi rho "
    "varsigma sigma tau upsilon varphi chi psi omega"
)
IN_MATH = {chr(ord("α") + at): f"\\{name}" for at, name in enumerate(GREEK.split())} | {
    "ο": "o", "Γ": r"\Gamma", "Δ": r"\Delta", "Θ": r"\Theta", "Λ": r"\Lambda", "Ξ": r"\Xi",
    "Π": r"\Pi", "Σ": r"\Sigma", "Υ": r"\Upsilon", "Φ": r"\Phi", "Ψ": r"\Psi", "Ω": r"\Omega",
    "ϕ": r"\phi", "ϵ": r"\epsilon", "ϑ": r"\vartheta", "µ": r"\mu", "∆": r"\Delta", "ℓ": r"\ell",
    "<": "<", ">": ">", "|": "|", "−": "-", "×": r"\times", "÷": r"\div", "±": r"\pm", "∓": r"\mp",
    "·": r"\cdot", "•": r"\bullet", "∗": "*", "°": r"^\circ", "′": "'", "†": r"^\dagger",
    "‡": r"^\ddagger", "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≈": r"\approx", "≡": r"\equiv",
    "∼": r"\sim", "∝": r"\propto", "∞": r"\infty", "√": r"\surd", "∑": r"\sum", "∏": r"\prod",
    "∂": r"\partial", "∇": r"\nabla", "∈": r"\in", "∩": r"\cap", "∪": r"\cup", "⊥": r"\perp",
    "⊗": r"\otimes", "⊕": r"\oplus", "→": r"\to", "←": r"\gets", "↔": r"\leftrightarrow",
    "↑": r"\uparrow", "↓": r"\downarrow", "⇒": r"\Rightarrow", "✓": r"\surd", "★": r"\star",
}
LIKE_LATIN = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True))
# By the combining character: the accent in text, and in mathematics.
ACCENTS = {
    "\u0300": ("`", "grave"), "\u0301": ("'", "acute"), "\u0302": ("^", "hat"),
    "\u0303": ("~", "tilde"), "\u0304": ("=", "bar"), "\u0305": ("=", "bar"),
    "\u0306": ("u", "breve"), "\u0307": (".", "dot"), "\u0308": ('"', "ddot"),
    "\u030a": ("r", "mathring"), "\u030c": ("v", "check"), "\u030b": ("H", ""),
    "\u0323": ("d", ""), "\u0326": ("textcommabelow", ""), "\u0327": ("c", ""),
    "\u0328": ("UseTextAccent{T1}\\k", ""),
}
# fmt: on
SCRIPTS = {"<super>": "^", "<sub>": "_"}
# One character, with the accents on it.
LETTER = re.compile(r".[\u0300-\u036f]*", re.DOTALL)


def escape(text: str) -> str:
    r"""Letters of other scripts are left as they are: see `foreign`.

    >>> print(escape("ΔLiq & β²"))
    $\Delta$Liq \& $\beta$$^{2}$
    """
    letters = LETTER.findall(unicodedata.normalize("NFC", text))
    return re.sub(r"(?<=-)\0(?=-)", "{}", "\0".join(map(_letter, letters))).replace("\0", "")


def foreign(latex: str) -> str:
    """The characters of escaped text that pdfLaTeX cannot set, such as Cyrillic or Chinese."""
    lines = [line for line in latex.splitlines() if not line.startswith("%")]
    return "".join(dict.fromkeys(char for line in lines for char in line if not char.isascii()))


def _letter(letter: str) -> str:
    if letter in ESCAPES or letter in IN_TEXT:
        return ESCAPES.get(letter) or IN_TEXT[letter]
    if letter in IN_T1:
        return rf"\UseTextSymbol{{T1}}\{IN_T1[letter]}{{}}"
    if not letter.isprintable():
        return " "
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if letter in IN_MATH or not all(mark in ACCENTS for mark in marks):
        return f"${IN_MATH[letter]}$" if letter in IN_MATH else letter
    if base in IN_MATH:
        formula = IN_MATH[base]
        for accent in filter(None, (ACCENTS[mark][1] for mark in marks)):
            formula = rf"\{accent}{{{formula}}}"
        return f"${formula}$"
    if place := SCRIPTS.get(unicodedata.decomposition(base).partition(" ")[0]):
        plain = unicodedata.normalize("NFKC", base)
        return f"${place}{{{IN_MATH.get(plain, plain)}}}$"
    text = LIKE_LATIN.get(base) or ESCAPES.get(base, base)
    if not text.isascii():
        return letter
    for mark in marks:
        text = rf"\{ACCENTS[mark][0]}{{{text}}}"
    return text
