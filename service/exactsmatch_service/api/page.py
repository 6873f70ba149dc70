"""Serves the web page's files."""

from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

FOLDER = Path(__file__).parent.parent / "web"
HEADERS = {"Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'"}


def add_to(app: FastAPI) -> None:
    @app.get("/", include_in_schema=False)
    def page() -> Response:
        return FileResponse(FOLDER / "index.html", headers=HEADERS)

    app.mount("/web", StaticFiles(directory=FOLDER))
