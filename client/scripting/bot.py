"""What a script can do. Each command returns once the server has answered, and raises `Refused` if it said no."""

import math
from collections import deque
from collections.abc import Callable
from typing import Any

from client.game import commands
from client.game.chat.chat import TRANSCRIPT_LINES
from client.game.creation.draft import Draft
from client.game.events import Appraised, ChatLine, MoveFinished, Notice, ObjectAdded
from client.game.login import Phase
from client.game.objects import GameObject
from client.net import messages as m
from client.scripting.driver import TIMEOUT, Refused, Target, TimedOut
from client.scripting.social import Social
from client.session import Session

_SHOWN = m.ErrorCode.ONLY_SHOWN
_HEADWAY = 1.0  # Metres.
_MELEE_RANGE, _MISSILE_RANGE = 1.5, 25.0  # From where an attack begins, with the creature in sight.
_FRUITLESS_LIMIT = 25.0  # Seconds with no blow struck and no ground gained.
_CORPSE_DELAY = 10.0  # Seconds for a creature to finish dying.


class Bot(Social):
    def __init__(self, session: Session, pump: Callable[[], object] | None = None) -> None:
        super().__init__(session, pump)
        self._unread: deque[ChatLine] = deque(self.game.chat.lines, maxlen=TRANSCRIPT_LINES)
        self.game.on(ChatLine, self._unread.append)

    # Characters

    def characters(self) -> list[str]:
        """The names on the account, once the server has listed them."""
        login = self.game.login
        self.wait_for(
            lambda: login.phase is not Phase.CONNECTING and login.phase is not Phase.FAILED, "the login", math.inf
        )
        return [entry.name for entry in login.characters if not entry.delete_seconds]

    def create_character(self, character: str | Draft) -> None:
        """Make a character, from a `Draft` or from a name and the dats' first choices."""
        if isinstance(character, str):
            name, character = character, Draft(self.game.dats)
            character.name = name
        self.log_off()
        self._login_step(self.game.login.create(character.request(self.game.login.account)), "the new character")

    def enter(self, name: str) -> None:
        """Play a character. Returns when it can move."""
        self.log_off()
        entry = self.game.login.find(name)
        if entry is None:
            names = ", ".join(self.characters()) or "none"
            raise Refused(f"The account has no character named {name}. It has: {names}.")
        self._login_step(self.game.login.enter(entry.guid), "the world")
        self.wait_for(lambda: self.world.ready, "the surroundings")

    def log_off(self) -> None:
        """Go back to the character list."""
        self.characters()
        self.wait_for(lambda: self.game.login.phase is not Phase.ENTERING, "the world", 2 * TIMEOUT)
        self.game.login.log_off()
        self.wait_for(lambda: self.game.login.phase is Phase.CHARACTERS, "the character list")

    def _login_step(self, asked: bool, what: str) -> None:
        login = self.game.login
        self.wait_for(lambda: not login.waiting_for and login.phase is not Phase.FAILED, what, 2 * TIMEOUT)
        if login.problem or not asked:
            raise Refused(login.problem or f"The server cannot be asked for {what} now.")

    # Chat

    def say(self, line: str) -> None:
        """Type a line into chat. It may be a command, such as "/tell Wren, hello". A recall is waited out."""
        self._chat(lambda: commands.type_line(self.game, line), "a line of chat", line)

    def tell(self, name: str, text: str) -> None:
        self._chat(lambda: self.game.chat.tell(name, text), "a tell", name, text)

    def _chat(self, command: Callable[[], bool], what: str, *texts: str) -> None:
        """Most chat has no reply of its own, so it has worked if the server has handled it and sent no error."""
        if not all(text.strip() for text in texts):
            raise Refused(f"Blank text cannot be sent as {what}.")
        game = self.game

        def run() -> bool:
            with self.listening(Notice) as notices, self.listening(ChatLine, m.PlayerTeleport) as heard:

                def has_failed() -> bool:
                    return any(notice.is_error for notice in notices)

                if not command():
                    return False
                self._synchronize()
                lines = [each for each in heard if isinstance(each, ChatLine)]
                recalling = f"{game.character.name.lstrip('+')} is "
                if any(
                    line.chat_type == m.ChatType.RECALL and line.text.lstrip("+").startswith(recalling)
                    for line in lines
                ):
                    notices.clear()
                    self.wait_for(lambda: has_failed() or m.PlayerTeleport in map(type, heard), "the recall")
                    self._synchronize()
                    return m.PlayerTeleport in map(type, heard)
                # An echo proves that the line went out, whatever error something else has caused meanwhile.
                echoes = (
                    line.sender == game.player_guid or line.chat_type == m.ChatType.OUTGOING_TELL for line in lines
                )
                return any(echoes) or not has_failed()

        self._request(run, (), lambda _: True, what, synchronize=False)

    def wait_for_chat(self, text: str = "", timeout: float = TIMEOUT) -> ChatLine:
        """The first line that contains `text`, in any letter case, after the one that this last returned."""

        def match() -> ChatLine | None:
            while self._unread:
                if text.casefold() in (line := self._unread.popleft()).text.casefold():
                    return line
            return None

        return self.wait_for(match, f"a chat line with {text!r}", timeout)

    def answer(self, yes: bool = True) -> str:
        """Wait for a question or a pop-up, answer or dismiss it, and return its text."""
        dialog = self.wait_for(lambda: self.game.dialogs.current, "a question")
        self.game.dialogs.answer(yes)
        self._synchronize()
        return dialog.text

    # Objects

    def use(self, target: Target, on: Target | None = None) -> None:
        """Use something, or use it on something else, walking there first."""
        weenie = self.find(target)
        guid, other = weenie.guid, None if on is None else self.find(on).guid
        if other is not None or guid != self.game.inventory.opened:
            self._approach(guid if other is None else other)
        with self.listening(m.VendorInfo) as shops:
            self._until_done(lambda: self.game.use(guid) if other is None else self.game.use_with(guid, other), "a use")
            if other is None and weenie.has_flag(m.ObjectFlag.VENDOR):  # The wares come once the vendor has turned.
                self.wait_for(lambda: shops, f"the wares of {weenie.name}", 5)

    def examine(self, target: Target) -> list[str]:
        """What an appraisal says, line by line."""
        self._require_world()
        guid = self.find(target).guid
        with self.listening(Appraised) as answers:
            self.game.appraisals.examine(guid)
            self.wait_for(lambda: Appraised(guid) in answers, "an appraisal")
        return self.game.appraisals.describe(guid)

    def wield(self, item: Target, slot: int | None = None) -> None:
        guid = self._find_own(item).guid
        self._approach(guid)
        self._move(lambda: self.game.inventory.wield(guid, slot), "a wield")

    def unwield(self, item: Target) -> None:
        guid = self._find_own(item).guid
        self._move(lambda: self.game.inventory.unwield(guid), "an unwield")

    def pick_up(self, item: Target) -> None:
        guid = self._find_other(item).guid
        if self.game.inventory.owns(guid):
            raise Refused(f"You already have the {self.game.objects.name_of(guid)}.")
        self._approach(guid)
        self._move(lambda: self.game.inventory.pick_up(guid), "a pick-up")

    def put(self, item: Target, container: Target, slot: int = 0) -> None:
        guid, holder = self.find(item).guid, self.find(container).guid
        self._approach(holder if self.game.inventory.owns(guid) else guid)
        self._move(lambda: self.game.inventory.move(guid, holder, slot), "a move")

    def drop(self, item: Target) -> None:
        guid = self._find_own(item).guid
        self._move(lambda: self.game.inventory.drop(guid), "a drop")

    def give(self, item: Target, receiver: Target, amount: int | None = None) -> None:
        """A quest giver may only look at the item and hand it back, which is no refusal."""
        guid, taker = self._find_own(item).guid, self.find(receiver).guid
        self._approach(taker)

        def outcome(heard: list[Any]) -> bool | None:
            answers = (each for each in heard if each.guid == guid)
            return next((getattr(each, "error", _SHOWN) == _SHOWN for each in answers), None)

        kinds = m.ItemContained, m.ItemRemoved, m.SetStackSize, m.ItemRefused
        self._request(lambda: self.game.inventory.give(guid, taker, amount), kinds, outcome, "a gift")

    def loot(self, container: Target) -> list[str]:
        """Open a corpse or chest, take everything and close it. Returns what was taken."""
        inventory, holder = self.game.inventory, self._find_other(container)
        if inventory.opened != holder.guid:
            self.use(holder)
        self.wait_for(lambda: inventory.opened == holder.guid and inventory.knows(holder.guid), "the contents", 5)
        labels = [item.label for item in (*inventory.items(holder.guid), *inventory.packs(holder.guid))]
        try:
            self._move(inventory.take_all, "the loot")
        finally:
            inventory.close()
        self._synchronize()
        return labels

    def _move(self, command: Callable[[], bool], what: str) -> None:
        inventory = self.game.inventory

        def outcome(ended: list[MoveFinished]) -> bool | None:
            return all(each.accepted for each in ended) if inventory.is_settled else None

        self._request(command, (MoveFinished,), outcome, what)

    # Fighting

    def kill(
        self, creature: Target, height: m.AttackHeight | None = None, power: float | None = None, timeout: float = 300
    ) -> GameObject | None:
        """Attack until the creature dies, then return to peace. Returns its corpse, if it leaves one."""
        combat, victim = self.game.combat, self._find_other(creature)
        if combat.weapon_mode == m.CombatMode.MISSILE:
            self._go_to_object(victim.guid, _MISSILE_RANGE)
        else:
            self._go_to_object(victim.guid, _MELEE_RANGE)
        next_try, nearest, last_progress = 0.0, math.inf, self.session.now()

        def is_over() -> bool:
            nonlocal next_try, nearest, last_progress
            if combat.health_of(victim.guid) == 0 or victim.guid not in self.game.objects or combat.is_dead:
                return True
            distance = self.world.distance_to(victim.guid) or 0.0
            if hits or distance < nearest - _HEADWAY:
                nearest, last_progress = distance, self.session.now()
                hits.clear()
            elif self.session.now() > last_progress + _FRUITLESS_LIMIT:
                raise Refused(f"No blow has reached the {victim.name}, {distance:.0f} m away. Something is in the way.")
            if combat.attacking is None and self.session.now() >= next_try:
                next_try = self.session.now() + 1.0
                self._attempt(lambda: combat.attack(victim.guid, height, power), lambda: True, "an attack")
            return False

        with (
            self.listening(ObjectAdded) as added,
            self.listening(m.DamageDealt, m.TargetEvaded) as hits,
            self.listening(m.KilledTarget) as kills,
        ):
            try:
                self.wait_for(is_over, f"the {victim.name} to die", timeout)
            except (Refused, TimedOut):
                combat.stop()
                self._synchronize()
                raise
            has_died = combat.health_of(victim.guid) == 0 or kills
            if combat.is_dead:
                raise Refused(f"You died fighting the {victim.name}.")
            combat.set_mode(m.CombatMode.PEACE)
            self.wait_for(lambda: combat.mode is m.CombatMode.PEACE, "the return to peace")

            def corpse() -> GameObject | None:
                weenies = (event.thing for event in added if event.thing.has_flag(m.ObjectFlag.CORPSE))
                return next((weenie for weenie in weenies if victim.name in weenie.name), None)

            end = self.session.now() + _CORPSE_DELAY
            self.wait_for(lambda: corpse() or self.session.now() > end, "a corpse")
            if not has_died and not corpse():
                raise Refused(f"The {victim.name} went out of sight alive.")
            return corpse()

    def cast(self, spell: str | int, target: Target | None = None) -> None:
        """Cast a known spell, by name or id. A wand must be in hand. A fizzle counts as refused."""
        magic = self.game.magic
        known = {magic.name_of(spell_id).casefold(): spell_id for spell_id in magic.known}
        spell_id = spell if isinstance(spell, int) else known.get(spell.casefold(), 0)
        guid = None if target is None else self.find(target).guid
        self._until_done(lambda: magic.cast(spell_id, guid), "a spell", m.WeenieError)

    # Shopping and training

    def buy(self, name: str, amount: int = 1) -> int:
        """Buy from the vendor last used. Returns the price."""
        vendor = self.game.vendor
        ware = next((ware for ware in vendor.wares if vendor.as_object(ware).is_named(name)), None)
        if ware is None:
            raise Refused(f"The vendor has no {name}." if vendor.shop else "Use a vendor first.")
        price, before = vendor.price(ware, amount), self.game.inventory.count(ware.game.wcid)
        self._until_done(lambda: vendor.buy({ware.guid: amount}), "a purchase", m.ItemRefused)
        if not ware.game.item_type & m.ItemType.SERVICE:
            self.wait_for(lambda: self.game.inventory.count(ware.game.wcid) >= before + amount, f"the {name}")
        return price

    def sell(self, item: Target) -> int:
        """Sell an item, or a whole stack, to the vendor last used. Returns what was paid."""
        vendor, weenie = self.game.vendor, self._find_own(item)
        if vendor.shop is None:
            raise Refused("Use a vendor first.")
        paid = vendor.offer(weenie)
        self._until_done(lambda: vendor.sell([weenie.guid]), "a sale", m.ItemRefused)
        if self.game.inventory.owns(weenie.guid):
            raise Refused(f"The vendor did not buy the {weenie.name}.")
        return paid

    def raise_skill(self, skill: m.Skill, ranks: int = 1) -> None:
        self._advance(lambda: self.game.advancement.raise_skill(skill, ranks), m.UpdateSkill, skill)

    def train_skill(self, skill: m.Skill) -> None:
        self._advance(lambda: self.game.advancement.train(skill), m.UpdateSkill, skill)

    def raise_attribute(self, attribute: m.Attribute, ranks: int = 1) -> None:
        self._advance(lambda: self.game.advancement.raise_attribute(attribute, ranks), m.UpdateAttribute)

    def raise_vital(self, vital: m.Vital, ranks: int = 1) -> None:
        self._advance(lambda: self.game.advancement.raise_vital(vital, ranks), m.UpdateVital)

    def _advance(self, command: Callable[[], bool], answer: type, skill: m.Skill | None = None) -> None:
        def outcome(heard: list[Any]) -> bool | None:  # Other skills rise meanwhile, by use.
            return any(getattr(each, "skill", None) == skill for each in heard) or None

        self._request(command, (answer,), outcome, "the new rank")
