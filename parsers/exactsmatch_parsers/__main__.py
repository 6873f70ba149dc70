from .cli import main

main(prog_name="exactsmatch-parsers")
