"""Why a lobby, a party or the queue says no."""


class LobbyError(Exception):
    """The request is understood, but the lobby is not in a state for it."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class NotAllowedError(LobbyError):
    """Somebody else could do it."""


class BadSettingError(LobbyError):
    """`code` is the name of the setting."""
