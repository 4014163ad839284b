"""What keeps other machines and other sites' pages away from the essays."""

from collections.abc import Sequence

from fastapi import FastAPI
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from betyg import limits

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
HEADERS = {
    "Content-Security-Policy": (
        # A sheet's preview is a sandboxed frame with a style of its own, and a scanned essay is a blob.
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: FastAPI, hosts: Sequence[str]) -> None:
    """Answer only to these host names and loopback's, which also defeats DNS rebinding."""
    app.add_middleware(LimitedBody)
    app.add_middleware(SameOriginOnly)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=[*LOOPBACK, *hosts], www_redirect=False)


class LimitedBody:
    """A backup may be larger than any upload. Its route sets the limit, once it knows who is asking."""

    def __init__(self, app: ASGIApp) -> None:
        self._unlimited, self._limited = app, RequestBodyLimitMiddleware(app, limits.WEB_UPLOAD_BYTES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._unlimited if scope.get("path") == "/workspace/backup" else self._limited)(
            scope, receive, send
        )


class SameOriginOnly:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        answer = self.app
        if scope["type"] == "http" and _is_from_other_site(Headers(scope=scope)):
            answer = JSONResponse({"detail": "Requests from other sites' pages are refused."}, 403)
        await answer(scope, receive, send_with_headers)


def _is_from_other_site(headers: Headers) -> bool:
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2].lower() != headers["host"].lower()
