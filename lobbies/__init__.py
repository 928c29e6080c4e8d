"""People together: lobbies, seats, presence, chat, and the live rooms of matches."""

import games  # noqa: F401 - keeps this package's moved names importable too
