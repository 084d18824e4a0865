"""Figures with their errors."""

from collections.abc import Sequence
from statistics import fmean, stdev


def with_error(values: Sequence[float], digits: int = 1, unit: str = "") -> str:
    """The mean, and its standard error."""
    error = stdev(values) / len(values) ** 0.5 if len(values) > 1 else float("nan")
    return f"{fmean(values):.{digits}f}{unit} ± {error:.{digits}f}"


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]
