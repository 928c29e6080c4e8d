"""`mazesite`, broken on purpose: it acknowledges a move, and stores it a moment later."""

import asyncio
import os

import django

from mazesite.cli import main

DELAY_S = 0.3

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "mazesite.settings"
    django.setup()
    from lobbies.live.writer import writer

    really_store = writer.store

    async def store_later(row):
        asyncio.get_running_loop().call_later(DELAY_S, really_store, row)
        return True

    writer.store = store_later
    main()
