"""`python -m nbgames` is the `nbgames` command."""

from nbgames.cli import main

main()
