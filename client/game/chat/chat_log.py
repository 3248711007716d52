"""Copying the transcript to a file, for /log."""

from pathlib import Path

from client.game.events import ChatLine
from client.game.subsystem import Subsystem, handles
from importer.errors import AcdreamError
from importer.files import check_output


class ChatLog(Subsystem):
    path: Path | None = None  # Not reset: logging goes on from one character to the next.

    def start(self, path: Path) -> bool:
        try:
            check_output(path)
        except (AcdreamError, OSError, ValueError) as error:
            return self.bus.refuse(str(error))
        self.path = path
        self.bus.show(f"Copying chat to {path.absolute()}. Type /log to stop.")
        return self.path is not None

    def stop(self) -> bool:
        if self.path is None:
            return self.bus.refuse("Chat is not being logged. Usage: /log FILE")
        path, self.path = self.path, None
        self.bus.show(f"No longer copying chat to {path}.")
        return True

    @handles(ChatLine)
    def _on_line(self, line: ChatLine) -> None:
        if path := self.path:
            try:
                with path.open("a", encoding="utf-8", errors="replace") as file:
                    file.write(line.text + "\n")
            except OSError as error:
                self.path = None
                self.bus.refuse(f"Chat cannot be copied to {path}: {error.strerror}.")
