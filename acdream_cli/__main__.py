"""`python -m acdream_cli`, for where the `acdream` script is not on the path."""

from acdream_cli.main import main

if __name__ == "__main__":
    main()
