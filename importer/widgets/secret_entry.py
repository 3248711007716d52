"""SecretEntry: a text entry for a password."""

from importer.widgets.text import Text

_LONGEST = 256


class SecretEntry(Text):
    """Its `text` is only asterisks, so the secret can be neither drawn nor copied. No element Type maps to it."""

    secret = ""

    def clear(self) -> None:
        self.secret = self.text = ""

    def _replace(self, start: int, end: int, new: str) -> None:
        new = new[: _LONGEST - len(self.secret) + end - start]
        self.secret = self.secret[:start] + new + self.secret[end:]
        super()._replace(start, end, "*" * len(new))
