"""The titles that the character has earned, and the one that others see."""

from client.game.events import TitlesChanged
from client.game.names import title_name
from client.game.subsystem import Subsystem, handles
from client.net import messages as m


class CharacterTitles(Subsystem):
    def reset(self) -> None:
        self.displayed = 0
        self._earned: list[int] = []

    def all(self) -> dict[int, str]:
        """Each title's name by its id, in the order of the names."""
        names = {title: title_name(self.bus.dats, title) for title in self._earned if title}
        return dict(sorted(names.items(), key=lambda pair: pair[1].casefold()))

    def display(self, title: int) -> bool:
        """ACE would grant any title that is asked for, so only earned ones are."""
        if title not in self._earned:
            return self.bus.refuse("You have not earned that title.")
        return self.bus.send(m.SetTitle(title))

    @handles(m.Titles)
    def _on_titles(self, message: m.Titles) -> None:
        self.displayed, self._earned = message.title, list(message.titles)
        self.bus.publish(TitlesChanged())

    @handles(m.TitleGranted)
    def _on_granted(self, message: m.TitleGranted) -> None:
        self._add_entry(self._earned, message.title)
        if message.displayed:
            self.displayed = message.title
        self.bus.publish(TitlesChanged())
