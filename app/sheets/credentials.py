"""Credentials that hold no key, for a program that has none."""

from __future__ import annotations

import json
import sys
from typing import TYPE_CHECKING, Any

from .api import ADDRESSES
from .errors import Unsupported
from .settings import PLACEHOLDER_KEY, log

if TYPE_CHECKING:
    Base = object
else:
    try:
        from google.auth.credentials import AnonymousCredentials as Base
    except ImportError:  # gspread before 3.4 has only oauth2client.
        Base = object


class LocalCredentials(Base):
    """Passes for a service account's credentials, of google-auth or of oauth2client."""

    service_account_email = json.loads(PLACEHOLDER_KEY)["client_email"]
    access_token = "stand-in"
    access_token_expired = invalid = False

    def with_scopes(self, *arguments: Any, **options: Any) -> LocalCredentials:
        return self

    create_scoped = with_subject = create_delegated = with_scopes

    def refresh(self, request: object) -> None:
        """There is no token to renew."""

    def before_request(self, request: Any, method: str, url: str, headers: object) -> None:
        """Called by google-auth before each request. Refuses all but gspread's requests."""
        sender = getattr(request, "func", request)  # It may come wrapped by functools.partial.
        is_gspreads_way = type(sender).__module__ == "google.auth.transport.requests"
        if not (is_gspreads_way and url.startswith(ADDRESSES) and "gspread" in sys.modules):
            self.authorize(request)

    def authorize(self, http: object) -> None:
        """Always refuses. Libraries other than gspread call this to reach Google."""
        error = Unsupported("Google's other services, or libraries other than gspread")
        log(str(error), may_cause_crash=True)
        raise error
