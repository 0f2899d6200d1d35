from linkcable.cli import main

main(prog_name="linkcable")
