"""Serves the web page's files."""

import base64
import hashlib
import re
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

from exactsmatch.report.rendering import to_json

from .catalogue import catalogue

FOLDER = Path(__file__).parent.parent / "web"
# A browser must ask whether a file has changed, or it would mix two releases' modules.
REVALIDATE = {"Cache-Control": "no-cache"}


class _RevalidatedFiles(StaticFiles):
    def file_response(self, *arguments: Any, **keywords: Any) -> Response:
        response = super().file_response(*arguments, **keywords)
        response.headers.update(REVALIDATE)
        return response


def _policy(index: str) -> str:
    """Only the server's own files may run, and the import map, which has to stand in the page."""
    (import_map,) = re.findall(r'<script type="importmap">(.*?)</script>', index, re.DOTALL)
    digest = base64.b64encode(hashlib.sha256(import_map.encode()).digest()).decode()
    return f"default-src 'self'; script-src 'self' 'sha256-{digest}'; frame-ancestors 'none'"


def add_to(app: FastAPI) -> None:
    """Serve the page at / and its files under /web."""
    index = (FOLDER / "index.html").read_text(encoding="utf-8")
    index = index.replace("CATALOGUE", to_json(catalogue()).decode())
    headers = REVALIDATE | {"Content-Security-Policy": _policy(index)}

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return HTMLResponse(index, headers=headers)

    app.mount("/web", _RevalidatedFiles(directory=FOLDER))
