"""The commands that manage a server."""

import functools
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from exactsmatch.report.rendering import to_json
from exactsmatch.report.tables import Cell, Output, Table, render_tables
from exactsmatch.scoring.results import Exact

from ..schema.bodies import ReferenceSettings
from ..schema.settings import Storage
from ..store.database import back_up
from . import parameters, terminal
from .parameters import InputArgument

if TYPE_CHECKING:
    from ..client import Client


def with_client(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the server's options, and call it with a connected client."""

    @parameters.server
    @parameters.token
    @functools.wraps(command)
    def connected(server: str, token: str | None, **arguments: object) -> None:
        from ..client import Client

        with Client(server, token) as client:
            command(client, **arguments)

    return connected


def _show(
    records: Sequence[object],
    fields: str,
    output: Output,
    more: dict[str, list[Cell]] | None = None,
) -> None:
    """As a table, it has a column for each of `fields`, and then `more` columns."""

    def cell(value: Any) -> Cell:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return f"{value.astimezone(UTC):%F %R}" if isinstance(value, datetime) else value

    if output == "json":
        terminal.write(to_json(records).decode() + "\n")
    else:
        columns = {name: [cell(getattr(one, name)) for one in records] for name in fields.split()}
        columns |= more or {}
        rows = list(zip(*columns.values(), strict=True))
        table = Table("", list(columns), rows, [] if rows else ["None."])
        terminal.write(render_tables([table], output))


REFERENCE_COLUMNS = (
    "name family graphs hidden daily_limit person created deadline "
    "submissions_left submissions_reset"
)


@click.group()
def references() -> None:
    """Manage the gold corpora that a server stores."""


@references.command("add")
@click.argument("name")
@parameters.corpus("gold")
@parameters.lengths
@parameters.flags(ReferenceSettings)
@parameters.plain_output
@with_client
def add_reference(
    client: Client, name: str, gold: InputArgument, output: Output, **settings: Any
) -> None:
    """Store the graphs in GOLD under NAME.

    With --hidden or any scoring option, all its options hold for every score against it.
    """
    added = client.add_reference(name, gold, **parameters.chosen(settings))
    _show([added], REFERENCE_COLUMNS, output)


@references.command("change")
@click.argument("name")
@click.option("--daily-limit", type=int, help="The submissions that a person gets a day.")
@click.option("--deadline", metavar="TIME", help="A time with its zone, or 'none'.")
@click.option("--best-only/--all-runs", help="Which of a person's runs are ranked.")
@parameters.plain_output
@with_client
def change_reference(client: Client, name: str, output: Output, **settings: Any) -> None:
    """Change a task's rules. Its graphs and options never change."""
    changes = parameters.chosen(settings)
    if changes.get("deadline") == "none":
        changes["deadline"] = None
    _show([client.change_reference(name, **changes)], REFERENCE_COLUMNS, output)


@references.command("list")
@parameters.plain_output
@with_client
def list_references(client: Client, output: Output) -> None:
    """List the references."""
    _show(client.references(), REFERENCE_COLUMNS, output)


@references.command("delete")
@click.argument("name")
@with_client
def delete_reference(client: Client, name: str) -> None:
    """Remove a reference and its leaderboard."""
    client.delete_reference(name)


@click.command()
@click.argument("reference")
@click.option("--metric", metavar="NAME", help="Show this metric's boards only.")
@click.option(
    "--best-only/--all-runs",
    default=None,
    help="Which of a person's runs to rank. By default, as the reference says.",
)
@parameters.output
@with_client
def leaderboard(
    client: Client, reference: str, metric: str | None, best_only: bool | None, output: Output
) -> None:
    """Rank the named runs against REFERENCE."""
    terminal.finish(client.leaderboard(reference, metric, best_only), output)


@click.command()
@click.argument("reference")
@parameters.plain_output
@with_client
def submissions(client: Client, reference: str, output: Output) -> None:
    """List what was submitted to REFERENCE: all of it for its organiser, and else your own."""
    listed = client.submissions(reference)
    metrics = dict.fromkeys(metric for one in listed for metric in one.scores)
    scores = {f"{metric} F1": [_f1(one.scores.get(metric)) for one in listed] for metric in metrics}
    _show(listed, "id person run created status", output, scores)


def _f1(exact: Exact | None) -> Cell:
    if exact is None:
        return None
    return exact.f1 if exact.optimal else f"{exact.f1:.4f} or more"


@click.group()
def jobs() -> None:
    """Manage your jobs on a server."""


@jobs.command("list")
@click.option("--all", "everyones", is_flag=True, help="Everyone's jobs. For admins.")
@parameters.plain_output
@with_client
def list_jobs(client: Client, everyones: bool, output: Output) -> None:
    """List your jobs, newest first."""
    _show(client.jobs(everyones), "id status reference run created finished person expires", output)


@jobs.command("result")
@click.argument("job_id")
@parameters.output
@with_client
def job_result(client: Client, job_id: str, output: Output) -> None:
    """Wait for a job and print its result."""
    with terminal.progress_bar() as progress:
        result = client.wait(job_id, progress)
    terminal.finish(result, output)


@jobs.command("cancel")
@click.argument("job_id")
@with_client
def cancel_job(client: Client, job_id: str) -> None:
    """Stop a job. An admin can stop anyone's."""
    client.cancel(job_id)


@jobs.command("delete")
@click.argument("job_id")
@with_client
def delete_job(client: Client, job_id: str) -> None:
    """Remove a job, its result and its place on a leaderboard."""
    client.delete(job_id)


@click.group()
def tokens() -> None:
    """Manage who may use a server. For admins."""


@tokens.command("create")
@click.argument("person")
@click.option("--admin", is_flag=True, help="May manage tokens, and anyone's jobs and references.")
@with_client
def create_token(client: Client, person: str, admin: bool) -> None:
    """Print a new token for PERSON. It cannot be shown again."""
    click.echo(client.create_token(person, admin).token)


@tokens.command("list")
@parameters.plain_output
@with_client
def list_tokens(client: Client, output: Output) -> None:
    """List the tokens, without their secrets."""
    _show(client.tokens(), "id person admin revoked created", output)


@tokens.command("revoke")
@click.argument("token_id")
@with_client
def revoke_token(client: Client, token_id: str) -> None:
    """End a token, by the id that the list shows. A person's last one takes their jobs along."""
    client.revoke_token(token_id)


@click.command()
@with_client
def page(client: Client) -> None:
    """Print the link that opens the page of your own server, as its owner."""
    click.echo(client.page_link())


@click.command()
@click.argument("target", type=click.Path(dir_okay=False, path_type=Path))
@parameters.flags(Storage, variables="EXACTSMATCH_")
def backup(target: Path, data_dir: Path) -> None:
    """Copy a server's store to the new file TARGET. The server can keep running."""
    back_up(data_dir, target)
