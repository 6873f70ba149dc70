"""The commands that manage a server."""

import functools
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from exactsmatch.tables import Cell, Output, Table, render_tables, to_json

from ..bodies import ReferenceSettings
from ..settings import Storage
from ..store.database import back_up
from . import parameters, terminal
from .parameters import Source

if TYPE_CHECKING:
    from ..client import Client


def with_client(command: Callable[..., None]) -> Callable[..., None]:
    @click.option(
        "--server",
        metavar="URL",
        default="http://127.0.0.1:8000",
        envvar="EXACTSMATCH_SERVER",
        show_default=True,
        show_envvar=True,
        help="The server's address.",
    )
    @parameters.token
    @functools.wraps(command)
    def connected(server: str, token: str | None, **arguments: Any) -> None:
        from ..client import Client

        with Client(server, token) as client:
            command(client, **arguments)

    return connected


def _show(records: Sequence[object], columns: str, output: Output) -> None:
    def cell(value: Any) -> Cell:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return f"{value:%F %R}" if isinstance(value, datetime) else value

    if output == "json":
        terminal.write(to_json(records).decode() + "\n")
    else:
        rows = [[cell(getattr(record, name)) for name in columns.split()] for record in records]
        table = Table("", columns.split(), rows, [] if rows else ["None."])
        terminal.write(render_tables([table], output))


REFERENCE_COLUMNS = "name family graphs hidden daily_limit person created"


@click.group()
def references() -> None:
    """Manage the gold corpora that a server stores."""


@references.command("add")
@click.argument("name")
@parameters.corpus("gold")
@parameters.lengths
@parameters.flags(ReferenceSettings)
@parameters.output
@with_client
def add_reference(
    client: "Client", name: str, gold: Source, output: Output, **settings: Any
) -> None:
    """Store the graphs in GOLD under NAME."""
    _show([client.add_reference(name, gold, **settings)], REFERENCE_COLUMNS, output)


@references.command("list")
@parameters.output
@with_client
def list_references(client: "Client", output: Output) -> None:
    """List the references."""
    _show(client.references(), REFERENCE_COLUMNS, output)


@references.command("delete")
@click.argument("name")
@with_client
def delete_reference(client: "Client", name: str) -> None:
    """Remove a reference and its leaderboard."""
    client.delete_reference(name)


@click.command()
@click.argument("reference")
@click.option("--metric", metavar="NAME", help="Show this metric's boards only.")
@parameters.output
@with_client
def leaderboard(client: "Client", reference: str, metric: str | None, output: Output) -> None:
    """Rank the named runs against REFERENCE."""
    terminal.finish(client.leaderboard(reference, metric), output)


@click.group()
def jobs() -> None:
    """Manage your jobs on a server."""


@jobs.command("list")
@parameters.output
@with_client
def list_jobs(client: "Client", output: Output) -> None:
    """List your jobs, newest first."""
    _show(client.jobs(), "id status reference run created finished", output)


@jobs.command("result")
@click.argument("job_id")
@parameters.output
@with_client
def job_result(client: "Client", job_id: str, output: Output) -> None:
    """Wait for a job and print its result."""
    with terminal.progress_bar() as progress:
        result = client.wait(job_id, progress)
    terminal.finish(result, output)


@jobs.command("cancel")
@click.argument("job_id")
@with_client
def cancel_job(client: "Client", job_id: str) -> None:
    """Stop a job."""
    client.cancel(job_id)


@jobs.command("delete")
@click.argument("job_id")
@with_client
def delete_job(client: "Client", job_id: str) -> None:
    """Remove a job, its result and its place on a leaderboard."""
    client.delete(job_id)


@click.group()
def tokens() -> None:
    """Manage who may use a server. For admins."""


@tokens.command("create")
@click.argument("person")
@click.option("--admin", is_flag=True, help="May manage tokens, and delete any reference.")
@with_client
def create_token(client: "Client", person: str, admin: bool) -> None:
    """Print a new token for PERSON. It cannot be shown again."""
    click.echo(client.create_token(person, admin).token)


@tokens.command("list")
@parameters.output
@with_client
def list_tokens(client: "Client", output: Output) -> None:
    """List the tokens, without their secrets."""
    _show(client.tokens(), "id person admin revoked created", output)


@tokens.command("revoke")
@click.argument("token_id")
@with_client
def revoke_token(client: "Client", token_id: str) -> None:
    """End a token, by the id that the list shows."""
    client.revoke_token(token_id)


@click.command()
@click.argument("target", type=click.Path(dir_okay=False, path_type=Path))
@parameters.flags(Storage, variables="EXACTSMATCH_")
def backup(target: Path, data_dir: Path) -> None:
    """Copy a server's store to the new file TARGET. The server can keep running."""
    back_up(data_dir, target)
