"""Abuse reports and calls for urgent assistance, which go to the server's staff."""

import math

from client.game.bus import Bus
from client.game.chat.chat import Chat
from client.game.events import ReportAnswered
from client.game.subsystem import Subsystem, handles
from client.net import messages as m

_NEW_COMPLAINT = 1
_ANSWERS = m.ErrorCode.ABUSE_NO_SUCH_CHARACTER, m.ErrorCode.ABUSE_REPORTED_SELF, m.ErrorCode.ABUSE_COMPLAINT_HANDLED
_PATIENCE_SECONDS = 5.0
_UNANSWERED = "The server has not answered. ACE ignores these reports, so tell its staff in another way."


class Reports(Subsystem):
    def __init__(self, bus: Bus, chat: Chat) -> None:
        self._chat = chat
        super().__init__(bus)

    def reset(self) -> None:
        self._give_up_at = math.inf

    def report_abuse(self, name: str, complaint: str) -> bool:
        """`ReportAnswered` follows, even if the server is silent."""
        name, complaint = " ".join(name.split()), " ".join(complaint.split())
        if not (name and complaint):
            return self.bus.refuse("Give a name, and say what happened.")
        if not (self._chat.fits(name) and self._chat.fits(complaint)):
            return False
        self._give_up_at = self.bus.now + _PATIENCE_SECONDS
        return self.bus.send(m.AbuseLogRequest(name, _NEW_COMPLAINT, complaint))

    def request_assistance(self, text: str) -> bool:
        if not (text := " ".join(text.split())):
            return self.bus.refuse("Say what has gone wrong.")
        return self._chat.fits(text) and self.bus.send(m.ChannelSend(m.Channel.HELP, text))

    def tick(self) -> None:
        if self.bus.now >= self._give_up_at:
            self._answer(_UNANSWERED)
            self.bus.refuse(_UNANSWERED)

    @handles(m.WeenieError)
    def _on_error(self, message: m.WeenieError) -> None:
        if message.error in _ANSWERS:
            self._answer(m.describe_error(message.error))

    def _answer(self, text: str) -> None:
        self.reset()
        self.bus.publish(ReportAnswered(text))
