"""One object as the server describes it: a creature, a door or an item."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from client.game.names import with_material
from client.net import messages as m
from importer.ids import format_id

_LARGEST_STACK = 0x7FFFFFFF  # The most that a request can name.


@dataclass(slots=True)
class Properties:
    """Keyed by IntProperty, StringProperty and so on."""

    ints: dict[int, int] = field(default_factory=dict)
    int64s: dict[int, int] = field(default_factory=dict)
    bools: dict[int, bool] = field(default_factory=dict)
    floats: dict[int, float] = field(default_factory=dict)
    strings: dict[int, str] = field(default_factory=dict)
    data_ids: dict[int, int] = field(default_factory=dict)
    guids: dict[int, int] = field(default_factory=dict)
    positions: dict[int, m.Position] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class GameObject:
    """The server's description, kept up to date. Ask `game.inventory` where an item is, not `desc`."""

    guid: int
    model: m.ModelDesc
    physics: m.PhysicsDesc
    desc: m.GameDesc
    _properties: Properties | None = None
    materials: Mapping[int, str] = field(default_factory=dict)  # The names of all materials, not only its own.

    @property
    def properties(self) -> Properties:
        """Made on first use, since most objects are never sent any."""
        if self._properties is None:
            self._properties = Properties()
        return self._properties

    @properties.setter
    def properties(self, properties: Properties) -> None:
        self._properties = properties

    def __repr__(self) -> str:
        return f"<{self.name} {format_id(self.guid)}>"

    @property
    def name(self) -> str:
        """As shown, with the material that the server leaves out: "Iron Long Sword"."""
        return self._of_material(self.desc.name)

    def is_named(self, name: str) -> bool:
        """In any letter case, with or without the material."""
        return name.casefold() in (self.name.casefold(), self.desc.name.casefold())

    def _of_material(self, name: str) -> str:
        return with_material(name, self.materials.get(self.desc.material or 0, ""))

    @property
    def label(self) -> str:
        """The name, with the number in a stack: "25 Arrows"."""
        return self.label_for(self.stack_size)

    def label_for(self, amount: int) -> str:
        if amount == 1:
            return self.name
        plural = self._of_material(self.desc.plural_name) if self.desc.plural_name else self.name + "s"
        return f"{amount:,} {plural}"

    @property
    def stack_size(self) -> int:
        return min(max(self.desc.stack_size or 1, 1), _LARGEST_STACK)

    @property
    def valid_locations(self) -> int:
        return self.desc.valid_locations or 0

    def has_flag(self, flags: m.ObjectFlag) -> bool:
        return bool(self.desc.object_flags & flags.value)

    def is_type(self, types: m.ItemType) -> bool:
        return bool(self.desc.item_type & types.value)

    @property
    def is_creature(self) -> bool:
        return self.is_type(m.ItemType.CREATURE)

    @property
    def is_player(self) -> bool:
        return self.has_flag(m.ObjectFlag.PLAYER)

    @property
    def is_monster(self) -> bool:
        return self.is_creature and not self.is_player and self.has_flag(m.ObjectFlag.ATTACKABLE)

    @property
    def is_portable(self) -> bool:
        return not self.is_creature and not self.has_flag(m.ObjectFlag.STUCK)

    @property
    def takes_pack_slot(self) -> bool:
        return self.is_type(m.ItemType.CONTAINER) or self.has_flag(m.ObjectFlag.REQUIRES_PACK_SLOT)

    def takes(self, item: "GameObject") -> bool:
        """False if this is a house's hook and the item is not made for it. ACE leaves that check to the client."""
        if self.desc.hook_item_types is None:
            return True
        is_right_hook = (self.desc.hook_type or 0) & (item.desc.hook_type or 0)
        return bool(is_right_hook and self.desc.hook_item_types & item.desc.item_type)

    @property
    def needs_target(self) -> bool:
        """Whether it is used on something else. A wand's target is for its spell, so a wand is not."""
        return (self.desc.usable or 0) >> 16 != 0 and not self.valid_locations
