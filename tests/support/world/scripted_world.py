"""A game and a world with a scripted server: messages go in as bytes, and what the client sends is kept."""

from client.game import Game
from client.net import messages as m
from client.world.world import World
from importer.scene.vectors import from_heading

PLAYER = 0x50000001
HUMAN, HUMAN_TABLE = 0x02000001, 0x09000001
SOLID_CREATURE = 0x418
VIEW = 1280, 720


class ScriptedWorld:
    def __init__(self, dats):
        self.sent = []
        self.game = Game(dats, lambda data, queue: self.sent.append(m.decode_message(data, from_client=True)))
        self.world = World(dats, self.game)
        self._counter = 0

    def enter(self, cell, origin, heading=0.0, run=200, jump=100):
        self.tell(m.PlayerCreate(PLAYER))
        character = self.game.character
        character.vital_records[m.Vital.STAMINA].current = 50
        for skill, level in (m.Skill.RUN, run), (m.Skill.JUMP, jump):
            self.tell(m.UpdateSkill(0, skill, m.SkillRecord(ranks=level - character.skill(skill).current)))
        self.creature(PLAYER, cell, origin, heading, flags=m.ObjectFlag.PLAYER, state=0x400408)
        self.run(0.1)
        return self

    def tell(self, *messages):
        for message in messages:
            self.game.receive(m.encode_message(message, recipient=PLAYER))

    def create(self, guid, *place, **more):
        self.tell(creation(guid, *place, **more))
        return guid

    def creature(self, guid, cell, origin, heading=0.0, *, state=SOLID_CREATURE, **more):
        more = {"setup": HUMAN, "motion_table": HUMAN_TABLE, "item_type": m.ItemType.CREATURE, **more}
        return self.create(guid, cell, origin, heading, state=state, **more)

    def count(self):
        self._counter += 1
        return self._counter

    def motion(self, guid, motion, autonomous=False):
        self.tell(m.UpdateMotion(guid, 0, self.count(), 0, autonomous, motion))

    def state(self, guid, state):
        self.tell(m.SetState(guid, state, 0, self.count()))

    def position(self, guid, cell, origin, heading=0.0, **stamps):
        position = m.Position(cell, origin, from_heading(heading))
        self.tell(m.UpdatePosition.at(guid, position, m.Stamps(**stamps), self.count()))

    def run(self, seconds, rate=30):
        for _ in range(max(1, round(seconds * rate))):
            self.game.tick(self.game.now + 1 / rate)
            self.world.update(self.game.now)
        return self.world.position

    def press(self, control, seconds, rate=30):
        self.world.hold(control, True)
        position = self.run(seconds, rate)
        self.world.hold(control, False)
        return position

    def taken(self, kind=m.Message):
        """What the client has sent since this was last called, of one kind."""
        sent, self.sent[:] = list(self.sent), []
        return [message for message in sent if isinstance(message, kind)]

    def actor(self, guid):
        return next((actor for actor in self.world.actors() if actor.guid == guid), None)


def creation(guid, cell, origin, heading=0.0, *, name="Thing", flags=0, item_type=0, model=None, **physics):
    position = m.Position(cell, origin, from_heading(heading)) if cell else None
    game = m.GameDesc(name=name, object_flags=int(flags), item_type=int(item_type))
    return m.CreateObject(guid, model or m.ModelDesc(), m.PhysicsDesc(position=position, **physics), game)


def doing(forward=0, speed=1.0, **more):
    return m.Motion(stance=0x3D, state=m.MotionState(forward_command=forward, forward_speed=speed, **more))
