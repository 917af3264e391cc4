"""French's files keep the risk-free rate beside the factors, and so do many users' files."""

RISK_FREE = "RF"


def is_rate(name: object) -> bool:
    """A column of this name is never a factor or a test asset."""
    return str(name).strip().upper() == RISK_FREE
