"""`python -m theodore_gen` is the `theodore` command."""

from theodore_gen.cli.main import main

if __name__ == "__main__":
    main()
