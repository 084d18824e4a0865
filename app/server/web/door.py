"""PARLOUR_PASSWORD: checks it, gives a pass for it, and limits guesses."""

import hmac
import secrets
import unicodedata
from collections.abc import Callable

from ..visits.rates import PerAddress

GUESSES_PER_MINUTE = 10
MAX_REMEMBERED = 10_000
PASS_LENGTH = 96


class TooManyGuesses(Exception):
    pass


class Door:
    """A pass is signed with the password, so it outlasts a restart but not a new password."""

    def __init__(self, password: str) -> None:
        self._password = _as_typed(password)
        self._guesses = PerAddress(GUESSES_PER_MINUTE, GUESSES_PER_MINUTE)
        self._verdicts: dict[str, bool] = {}

    def pass_for(self, guess: str, address: str) -> str:
        """Empty if the guess is wrong."""
        if not self._judge(lambda: hmac.compare_digest(_as_typed(guess), self._password), address):
            return ""
        return self._remember(self._sign(secrets.token_hex(16)), True)

    def admits(self, shown: str, address: str) -> bool:
        """A pass can be forged from a guess, so an unknown one counts as a guess.

        A known one never does, and so a neighbour's guessing shuts out nobody who is in.
        """
        if len(shown) != PASS_LENGTH or not shown.isascii():
            return False
        if shown not in self._verdicts:
            genuine = self._sign(shown[:32])
            self._remember(shown, self._judge(lambda: hmac.compare_digest(shown, genuine), address))
        return self._verdicts[shown]

    def _judge(self, is_right: Callable[[], bool], address: str) -> bool:
        self._guesses.forget_rested()
        if not self._guesses.take(address):
            raise TooManyGuesses
        if verdict := is_right():
            self._guesses.give_back(address)
        return verdict

    def _sign(self, nonce: str) -> str:
        return nonce + hmac.digest(self._password, nonce.encode(), "sha256").hex()

    def _remember(self, shown: str, verdict: bool) -> str:
        if len(self._verdicts) >= MAX_REMEMBERED:
            del self._verdicts[next(iter(self._verdicts))]
        self._verdicts[shown] = verdict
        return shown


def _as_typed(text: str) -> bytes:
    """A phone adds a space after a word, and keyboards differ in how they make an accent."""
    return unicodedata.normalize("NFKC", text).strip().encode(errors="replace")
