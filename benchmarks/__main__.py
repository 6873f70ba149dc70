import importlib
import multiprocessing
import platform

import click

from exactsmatch.parallel.operating_system import available_cores
from exactsmatch.report.tables import render_tables

from . import generated, inputs

SECTIONS = [
    "start",
    "sentences",
    "documents",
    "frameworks",
    "many",
    "hard",
    "scale",
    "growth",
    "plot",
    "service",
    "load",
    "analyses",
    "features",
    "page",
    "findings",
]


def run_section(name: str) -> None:
    for table in importlib.import_module(f"benchmarks.{name}").run():
        click.echo(render_tables([table], "markdown"))


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(SECTIONS))
def main(sections: tuple[str, ...]) -> None:
    """Run the named benchmarks, or all, and print Markdown. Keep the machine otherwise idle."""
    click.echo(f"Python {platform.python_version()}, {available_cores()} cores\n")
    if inputs.IS_GENERATED:
        click.echo("There is no ../shared, so the inputs are invented ones of the same sizes.\n")
        generated.write_corpora(inputs.FOLDER)
    for name in sections or SECTIONS:
        # A process each: OR-tools cannot be loaded beside the CBC that smatchpp loads.
        section = multiprocessing.get_context("fork").Process(target=run_section, args=[name])
        section.start()
        section.join()
        if section.exitcode:
            raise click.ClickException(f"{name} failed")


if __name__ == "__main__":
    main()
