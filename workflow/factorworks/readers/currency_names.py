"""Currencies' ISO codes, and the words by which data vendors name them."""

import re

# Where one name contains another (NEW ZEALAND $, US $), the words alone decide.
NAMES = {
    "AED": r"UAE|EMIRATES?", "ARS": r"ARGENTIN\w+", "ATS": r"AUSTRIAN?",
    "AUD": r"AUSTRALIAN?|AUST", "BEF": r"BELGI\w+", "BGN": r"BULGARIAN?",
    "BRL": r"BRAZIL\w*", "CAD": r"CANAD\w+", "CHF": r"SWISS|SWITZERLAND", "CLP": r"CHILE\w*",
    "CNY": r"CHIN\w+", "COP": r"COLOMBIAN?", "CZK": r"CZECH", "DEM": r"GERMANY?|DEUTSCHE?",
    "DKK": r"DANISH|DENMARK", "EGP": r"EGYPT\w*", "ESP": r"SPANISH|SPAIN", "EUR": r"EUROS?",
    "FIM": r"FINNISH|FINLAND", "FRF": r"FRENCH|FRANCE", "GBP": r"UK|BRITISH|STERLING|KINGDOM",
    "GRD": r"GREEK|GREECE", "HKD": r"HONG KONG|HK", "HRK": r"CROATIAN?", "HUF": r"HUNGAR\w+",
    "IDR": r"INDONESIAN?", "IEP": r"IRISH|IRELAND", "ILS": r"ISRAELI?", "INR": r"INDIAN?",
    "ISK": r"ICELAND\w*", "ITL": r"ITAL\w+", "JPY": r"JAPAN\w*|YEN", "KRW": r"KOREAN?",
    "KWD": r"KUWAITI?", "MXN": r"MEXIC\w+", "MYR": r"MALAYSIAN?", "NLG": r"NETH\w*|DUTCH",
    "NOK": r"NORW\w+", "NZD": r"NEW ZEALAND|NZ", "PEN": r"PERU\w*", "PHP": r"PHILIPPINES?",
    "PLN": r"POLISH|POLAND", "PTE": r"PORTUG\w+", "RON": r"ROMANIAN?", "RUB": r"RUSSIAN?",
    "SAR": r"SAUDI", "SEK": r"SWED\w+", "SGD": r"SINGAPORE\w*", "SIT": r"SLOVENIAN?",
    "SKK": r"SLOVAK\w*", "THB": r"THAI\w*", "TRY": r"TURK\w+", "TWD": r"TAIWAN\w*",
    "UAH": r"UKRAIN\w+", "USD": r"US|U\.S|UNITED STATES", "ZAR": r"SOUTH AFRICAN?",
    "BHD": r"BAHRAINI?", "CYP": r"CYPR\w+", "EEK": r"ESTONIAN?", "GHS": r"GHANA\w*",
    "JOD": r"JORDAN\w*", "KES": r"KENYAN?", "KZT": r"KAZAKH\w*", "LKR": r"SRI LANKAN?",
    "LTL": r"LITHUANIAN?", "LUF": r"LUXEMB\w+", "LVL": r"LATVIAN?", "MAD": r"MOROCC\w+",
    "MTL": r"MALTA|MALTESE", "NGN": r"NIGERIAN?", "OMR": r"OMANI?", "PKR": r"PAKISTANI?",
    "QAR": r"QATARI?", "RSD": r"SERBIAN?", "TND": r"TUNISIAN?", "UGX": r"UGANDAN?",
    "UYU": r"URUGUAY\w*", "VES": r"VENEZUELAN?", "VND": r"VIETNAM\w*", "ZMW": r"ZAMBIAN?",
}  # fmt: skip
_OTHERS = (
    "AFN ALL AMD ANG AOA AWG AZN BAM BBD BDT BIF BMD BND BOB BSD BTN BWP BYN BZD CDF CNH CRC CUP "
    "CVE DJF DOP DZD ERN ETB FJD GEL GMD GNF GTQ GYD HNL HTG IQD IRR JMD KGS KHR KMF KYD LAK LBP "
    "LRD LSL LYD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MZN NAD NIO NPR PAB PGK PYG RWF SBD SCR "
    "SDG SLE SOS SRD SYP SZL TJS TMT TOP TTD TZS UZS VUV WST XAF XAG XAU XCD XDR XOF XPF YER"
)
CODES = frozenset([*NAMES, *_OTHERS.split()])
_NAMED = re.compile("|".join(rf"\b(?P<{code}>{words})\b" for code, words in NAMES.items()))

# Dealers quote the price of the earlier currency in the later. All others follow, then the yen.
SENIORITY = ["EUR", "GBP", "IEP", "AUD", "NZD", "USD", "CAD", "CHF"]


def currencies_in(text: str) -> list[str]:
    """The distinct currencies in upper-case text, in order: by code or pair, or else by name."""
    words = re.findall(r"[A-Z]+", text)
    halves = [[word[:3], word[3:]] if len(word) == 6 else [word] for word in words]
    codes = [code for parts in halves if CODES.issuperset(parts) for code in parts]
    return list(dict.fromkeys(codes or [str(name.lastgroup) for name in _NAMED.finditer(text)]))


def dealer_pair(one: str, other: str) -> tuple[str, str]:
    """Two currencies in the market's order, as in EURUSD and USDJPY."""

    def rank(code: str) -> int:
        return SENIORITY.index(code) if code in SENIORITY else len(SENIORITY) + (code == "JPY")

    return (one, other) if rank(one) <= rank(other) else (other, one)
