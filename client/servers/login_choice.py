"""What the player chose on the connect screen."""

from dataclasses import dataclass, field

from client.servers.address import ServerAddress
from client.servers.passwords import save_password
from client.servers.saved import SavedServers


@dataclass(frozen=True)
class LoginChoice:
    address: ServerAddress | None
    """None for the sandbox."""
    account: str = ""
    password: str = field(default="", repr=False)
    save_password: bool = False

    def remember(self, saved: SavedServers) -> None:
        """For once the server has accepted it, so that a mistyped password never replaces a good one. May block."""
        if self.address:
            saved.note_login(self.address, self.account)
            if self.save_password:
                save_password(self.address, self.account, self.password)
                saved.note_keyring(self.address, self.account, True)
