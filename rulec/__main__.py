"""`python -m rulec` is the `rulec` command."""

import sys

from rulec.cli import main

if __name__ == "__main__":
    sys.exit(main())
