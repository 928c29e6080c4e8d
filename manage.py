#!/usr/bin/env python
"""The `mazesite` command, for use in a checkout."""

from mazesite.cli import main

if __name__ == "__main__":
    main()
