"""The `exactsmatch` command."""

import importlib
import os
from typing import Any

import click

from exactsmatch.errors import ExactSmatchError, is_out_of_memory
from exactsmatch.version import __version__

NO_RESULT, INTERRUPTED = 2, 130
STANDARD_OUTPUT = 1
OUT_OF_MEMORY = "there is not enough memory; try fewer --jobs, or a smaller input"
# Each command's module, imported only when the command runs.
COMMANDS = {
    "score": "score",
    "errors": "analyse",
    "compare": "analyse",
    "agreement": "analyse",
    "correlate": "analyse",
    "rerank": "analyse",
    "stats": "analyse",
    "validate": "verify",
    "audit": "verify",
    "check": "verify",
    "export": "verify",
    "smatch": "drop_in",
    "align-smatch": "drop_in",
    "serve": "serve",
    "references": "manage",
    "leaderboard": "manage",
    "submissions": "manage",
    "jobs": "manage",
    "tokens": "manage",
    "backup": "manage",
    "page": "manage",
    "health": "serve",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"{__name__}.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)

    def main(self, *arguments: Any, **keywords: Any) -> Any:
        try:
            return super().main(*arguments, **keywords)
        except ExactSmatchError as error:
            cause = str(error)
        except (MemoryError, RuntimeError, ImportError) as error:
            if not is_out_of_memory(error):
                raise
            cause = OUT_OF_MEMORY
        except OSError as error:
            cause = OUT_OF_MEMORY if is_out_of_memory(error) else str(error)
            # What could not be written would be tried again at exit, and fail again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), STANDARD_OUTPUT)
        from exactsmatch.report.tables import printable

        click.echo(f"Error: {printable(cause)}", err=True)
        raise SystemExit(NO_RESULT)


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="exactsmatch")
def main() -> None:
    """Score semantic graphs with a proof of the optimum. The prediction always comes first.

    Exit status: 0 scored; 1 check or validate found a fault; 2 bad input or usage, or no memory or
    disk space; 3 some pair is not proven.
    """
