"""Lets `python -m exactsmatch_service` stand for the command."""

from .cli import main

main(prog_name="exactsmatch")
