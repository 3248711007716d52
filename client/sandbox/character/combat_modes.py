"""Combat modes, which must suit what the player holds."""

from client.net import messages as m
from client.sandbox.routing import in_world
from client.sandbox.world.ids import Stance
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.trade_closing import close_trade
from importer.layout.equip import ANY_WEAPON, EquipMask


def mode_for_weapon(player: SandboxPlayer) -> m.CombatMode:
    if player.wielding(EquipMask.MISSILE_WEAPON):
        return m.CombatMode.MISSILE
    return m.CombatMode.MAGIC if player.wielding(EquipMask.HELD) else m.CombatMode.MELEE


@in_world(m.ChangeCombatMode)
def _ask_for_mode(player: SandboxPlayer, request: m.ChangeCombatMode) -> None:
    change_mode(player, request.mode)


def change_mode(player: SandboxPlayer, mode: int) -> None:
    if mode != mode_for_weapon(player):
        mode = m.CombatMode.PEACE
    elif mode == m.CombatMode.MISSILE and not player.wielding(EquipMask.MISSILE_AMMO):
        player.send(m.TransientText("You are out of ammunition!"))
        mode = m.CombatMode.PEACE
    player.visit.combat_mode, player.visit.attack_cancelled = mode, True
    if mode != m.CombatMode.PEACE:
        close_trade(player, for_combat=True)
    player.stance = _stance(player, mode)
    player.world.stand(player)
    player.set_int(m.IntProperty.COMBAT_MODE, mode)


def _stance(player: SandboxPlayer, mode: int) -> Stance:
    if mode != m.CombatMode.MELEE:
        others: dict[int, Stance] = {m.CombatMode.MISSILE: Stance.BOW, m.CombatMode.MAGIC: Stance.MAGIC}
        return others.get(mode, Stance.PEACE)
    if off_hand := player.wielding(EquipMask.SHIELD):
        return Stance.SWORD_AND_SHIELD if off_hand.weenie.combat_use == m.CombatUse.SHIELD else Stance.DUAL_WIELD
    return Stance.SWORD if player.wielding(ANY_WEAPON) else Stance.HAND
