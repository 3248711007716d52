"""A Game with no connection: tests play the server's part by hand. Every message still goes through bytes."""

from itertools import count

from client.game import Game
from client.net import messages as m

PLAYER = 0x50000001


class ScriptedGame:
    """`ScriptedGame(dats).game` is in the world. `serve` delivers messages, and `sent` has those of the client."""

    def __init__(self, dats, description=None, *, enter=True):
        self.sent = []
        self.game = Game(dats, lambda data, _: self.sent.append(m.decode_message(data, from_client=True, exact=True)))
        self._guids = count(0x80000001)
        if enter:
            self.enter(description)

    def enter(self, description=None):
        self.serve(
            description or m.PlayerDescription(strings={m.StringProperty.NAME: "Tester"}), m.PlayerCreate(PLAYER)
        )
        self.create("Tester", PLAYER, item_type=0x10, object_flags=0x1C, item_capacity=102, container_capacity=7)
        self.take()

    def serve(self, *messages):
        for message in messages:
            self.game.receive(m.encode_message(message, recipient=PLAYER))

    def take(self):
        """What the client has sent since this was last called, but for the mana query that selecting an item brings."""
        sent, self.sent[:] = [each for each in self.sent if not isinstance(each, m.QueryItemMana)], []
        return sent

    def create(self, name, guid=None, **desc):
        """An object with these GameDesc fields. It stands on the ground unless it has a container or a wielder."""
        guid = guid or next(self._guids)
        position = None if {"container", "wielder"} & set(desc) else m.Position(0xA9B40019, (84.0, 7.0, 94.0))
        self.serve(m.CreateObject(guid, m.ModelDesc(), m.PhysicsDesc(position=position), m.GameDesc(name, **desc)))
        return guid

    def give(self, name, **desc):
        """An item at the end of the main pack, or of `container`."""
        return self.create(name, **{"container": PLAYER, **desc})

    def wear(self, name, location, **desc):
        return self.create(name, **{"valid_locations": location, **desc}, wielder=PLAYER, wielded_location=location)

    def heard(self, kind):
        """A list that collects events of a class from now on."""
        events = []
        self.game.on(kind, events.append)
        return events

    @property
    def last_line(self):
        return self.game.chat.lines[-1].text


def mode(value):
    return m.PrivateUpdateInt(0, m.IntProperty.COMBAT_MODE, value)
