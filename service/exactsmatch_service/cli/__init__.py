"""The `exactsmatch` command."""

import importlib
from typing import Any

import click

from exactsmatch.errors import ExactSmatchError
from exactsmatch.version import __version__

BAD_INPUT, INTERRUPTED = 2, 130
# Each command's module, imported only when the command runs.
COMMANDS = {
    "score": "score",
    "errors": "analyse",
    "compare": "analyse",
    "agreement": "analyse",
    "correlate": "analyse",
    "rerank": "analyse",
    "stats": "analyse",
    "audit": "verify",
    "check": "verify",
    "export": "verify",
    "smatch": "drop_in",
    "align-smatch": "drop_in",
    "serve": "serve",
    "references": "manage",
    "leaderboard": "manage",
    "jobs": "manage",
    "tokens": "manage",
    "backup": "manage",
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
        except ExactSmatchError as error:
            from exactsmatch.tables import printable

            click.echo(f"Error: {printable(str(error))}", err=True)
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="exactsmatch")
def main() -> None:
    """Score semantic graphs with a proof of the optimum. The prediction always comes first.

    Exit status: 0 scored, 1 a check failed, 2 bad input or usage, 3 some pair is not proven.
    """
