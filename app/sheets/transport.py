"""Takes the place of the network, for the `requests` library that gspread sends through."""

from __future__ import annotations

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import requests
from requests.adapters import BaseAdapter

from . import api
from .book import Drive
from .errors import ApiError, StandInError
from .settings import books_path, log
from .storage import opened_drive

OK, NO_CONTENT = 200, 204


@contextmanager
def visitors_drive(*, is_read_only: bool = False) -> Iterator[Drive]:
    """The drive that this visitor uses. What goes wrong with it is logged, and raised."""
    try:
        try:
            with opened_drive(books_path(), is_read_only=is_read_only) as drive:
                yield drive
        except OSError as error:
            raise StandInError(f"The local spreadsheet cannot be kept: {error}.") from None
    except StandInError as error:
        log(str(error), may_cause_crash=True)
        raise


def response(status: int, body: dict[str, Any] | None) -> requests.Response:
    reply = requests.Response()
    reply.status_code, reply.encoding = status, "utf-8"
    reply.headers["Content-Type"] = "application/json; charset=UTF-8"
    reply.raw = io.BytesIO(b"" if body is None else json.dumps(body).encode())
    return reply


class LocalAdapter(BaseAdapter):
    """Answers a request here, where requests' usual adapter would send it."""

    def send(self, request: Any, *arguments: Any, **options: Any) -> requests.Response:
        is_json = "json" in request.headers.get("Content-Type", "")
        body = json.loads(request.body) if is_json and request.body else {}
        try:
            with visitors_drive(is_read_only=request.method == "GET") as drive:
                answer = api.answer(drive, api.Request(request.method, request.url, body))
            reply = response(NO_CONTENT if answer is None else OK, answer)
        except ApiError as error:
            reply = response(error.code, error.as_json())
        reply.request, reply.url = request, request.url
        return reply

    def close(self) -> None:
        """It holds nothing open."""


def answer_locally() -> None:
    """From now on, no request for Google's Sheets or Drive leaves this process."""
    usual_adapter = requests.Session.get_adapter

    def get_adapter(session: requests.Session, url: str) -> BaseAdapter:
        return LocalAdapter() if url.startswith(api.ADDRESSES) else usual_adapter(session, url)

    requests.Session.get_adapter = get_adapter  # type: ignore[method-assign,assignment]
