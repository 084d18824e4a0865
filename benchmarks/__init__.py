"""Measurements that are too slow, or too dependent on the machine, to be tests."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
