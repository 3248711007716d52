"""What can go wrong below the level of messages."""

from importer.errors import AcdreamError


class PacketError(AcdreamError):
    """A datagram that is not a well-formed packet."""


class NetworkError(AcdreamError):
    """A connection could not be made or kept. The message names the step that failed."""


class CaptureError(AcdreamError):
    """A capture file that cannot be read or written."""
