"""`python -m tui` is the same as `perceptron`."""

from tui.commands import main

main(prog_name="perceptron")
