"""Checks PARLOUR_PASSWORD, and passes: signed cookies that save a visitor from typing it again."""

import hashlib
import hmac
import re
import secrets
import unicodedata
from datetime import UTC, datetime, timedelta

from itsdangerous import BadSignature, HMACAlgorithm, TimestampSigner

from ..visits.rates import PerAddress

GUESSES_PER_MINUTE = 10
FAILED_PASSES_PER_MINUTE = 10
PASS_DAYS = 30
MAX_PASS_LENGTH = 128
MAX_REMEMBERED = 10_000
UNDATED_PASS = re.compile(r"([0-9a-f]{32})([0-9a-f]{64})")
"""A pass with no date: a random word and its HMAC. It is good for as long as its cookie lasts."""


class TooManyGuesses(Exception):
    """The address has had its share of wrong tries, so this one was not looked at."""


class PasswordCheck:
    """Gives a pass for the right password, checks passes, and limits wrong tries by address.

    A pass is signed with the password, so it outlasts a restart but not a new password. Anyone can
    sign a pass with a guess, so failed passes are limited too. Their limit is a separate one:
    when the password changes, a whole class shows old passes and then types the new password.
    """

    def __init__(self, password: str) -> None:
        self._password = _as_typed(password)
        self._signer = TimestampSigner(self._password, "pass", digest_method=hashlib.sha256)
        self._guesses = PerAddress(GUESSES_PER_MINUTE, GUESSES_PER_MINUTE)
        self._failed_passes = PerAddress(FAILED_PASSES_PER_MINUTE, FAILED_PASSES_PER_MINUTE)
        self._seen: dict[str, None] = {}
        """The passes that have been given or checked, oldest first."""

    def pass_for(self, guess: str, address: str) -> str:
        """A new pass, or "" if the guess is wrong. Raises TooManyGuesses."""
        _count_a_try(self._guesses, address)
        if not hmac.compare_digest(_as_typed(guess), self._password):
            return ""
        self._guesses.give_back(address)
        new_pass = self._signer.sign(secrets.token_hex(16)).decode()
        self._remember(new_pass)
        return new_pass

    def accepts(self, shown: str, address: str) -> bool:
        """Whether the pass is good. Raises TooManyGuesses.

        One that has been seen before tells a guesser nothing new, so it is always checked. A
        neighbour's guessing therefore shuts out nobody who is in.
        """
        if not shown or len(shown) > MAX_PASS_LENGTH or not shown.isascii():
            return False
        if shown in self._seen:
            return self._is_good(shown)
        _count_a_try(self._failed_passes, address)
        self._remember(shown)
        if is_good := self._is_good(shown):
            self._failed_passes.give_back(address)
        return is_good

    def _is_good(self, shown: str) -> bool:
        if undated := UNDATED_PASS.fullmatch(shown):
            word, signature = undated[1].encode(), bytes.fromhex(undated[2])
            return HMACAlgorithm(hashlib.sha256).verify_signature(self._password, word, signature)
        try:
            _, signed_at = self._signer.unsign(shown, return_timestamp=True)
        except BadSignature:
            return False
        # With max_age, itsdangerous would refuse a new pass from a server whose clock is ahead.
        return datetime.now(UTC) - signed_at < timedelta(days=PASS_DAYS)

    def _remember(self, shown: str) -> None:
        if len(self._seen) >= MAX_REMEMBERED:
            oldest = next(iter(self._seen))
            del self._seen[oldest]
        self._seen[shown] = None


def _count_a_try(limit: PerAddress, address: str) -> None:
    limit.forget_rested()
    if not limit.take(address):
        raise TooManyGuesses


def _as_typed(text: str) -> bytes:
    """Evens out how a password is typed: phones add spaces, and accents have several forms."""
    return unicodedata.normalize("NFKC", text).strip().encode(errors="replace")
