"""The ways in which a request fails."""

from __future__ import annotations

from typing import Any


class ApiError(Exception):
    """A request that Google would refuse too. gspread raises it in the program as APIError."""

    code = 400
    status = "INVALID_ARGUMENT"

    def as_json(self) -> dict[str, Any]:
        return {"error": {"code": self.code, "message": str(self), "status": self.status}}


class NotFound(ApiError):
    """No book has the id that was asked for."""

    code = 404
    status = "NOT_FOUND"

    def __init__(self) -> None:
        super().__init__("Requested entity was not found.")


class StandInError(ApiError):
    """A request that Google would have answered. The owner's log gets the message too."""


class Unsupported(StandInError):
    """Something that Google does, and the stand-in does not."""

    def __init__(self, what: str) -> None:
        super().__init__(f"Parlour's stand-in for Google Sheets does not do {what}.")
