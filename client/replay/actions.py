"""Applying the recorded client's messages: what it changed on its own side, which no server message repeats.

Item moves, speech and purchases are not applied here. The server confirms or echoes each, or they did not happen.
"""

from client.game import Game
from client.net import messages as m
from client.world.recorded_player import RecordedPlayer


def apply_action(game: Game, player: RecordedPlayer, message: m.Message) -> None:
    match message:
        case m.MoveToState():
            player.report(message.position, message.stamps, on_ground=bool(message.contact & 1))
            player.press(message.keys, charging_jump=bool(message.contact & 2))
        case m.AutonomousPosition():
            player.report(message.position, message.stamps, on_ground=message.on_ground)
        case m.Jump():
            player.take_off(message.velocity)
        # A client asks about whatever is selected, and uses or moves only that.
        case m.QueryHealth() | m.QueryItemMana() | m.IdentifyObject() | m.Use():
            _select(game, message.guid)
        case m.PutItemInContainer() | m.GetAndWieldItem() | m.DropItem() | m.GiveItem():
            _select(game, message.guid)
        case m.CastTargeted() | m.UseWithTarget():
            _select(game, message.target)
        case m.MeleeAttack() | m.MissileAttack():
            _select(game, message.target)
            game.combat.attacking = message.target
            height = m.AttackHeight(message.height) if message.height in list(m.AttackHeight) else None
            game.combat.aim(height, message.power)
        case m.CancelAttack():
            game.combat.stop()
        case m.ChangeCombatMode():  # ACE confirms the mode with this property, but retail's servers did not.
            game.handle(m.PrivateUpdateInt(0, m.IntProperty.COMBAT_MODE, message.mode))
        case m.CloseContainer() if message.guid == game.inventory.opened:
            game.inventory.close()
        case m.ReadPage():
            game.books.turn_to(message.index)
        case m.ConfirmationResponse():
            if (dialog := game.dialogs.current) and dialog.key == (message.kind, message.context):
                game.dialogs.answer(message.accepted)
        case m.AddShortcut():
            game.shortcuts.set(message.shortcut.slot, message.shortcut.guid)
        case m.RemoveShortcut():
            game.shortcuts.remove(message.slot)
        case m.AddSpellToBar():
            game.magic.add_to_bar(message.spell, message.bar, message.index)
        case m.RemoveSpellFromBar():
            game.magic.remove_from_bar(message.spell, message.bar)
        case m.SetSpellbookFilter():
            game.magic.set_filters(message.filters)
        case m.SetDesiredComponents():
            game.magic.set_desired(message.wcid, message.amount)
        case m.SetOption() if message.option in m.OPTION_BITS:
            game.options.set(m.Option(message.option), message.on)
        case m.SaveOptions():
            for option in m.Option:
                if game.options.get(option) != (
                    on := bool((message.options1 | message.options2 << 32) & m.OPTION_BITS[option])
                ):
                    game.options.set(option, on)


def _select(game: Game, guid: int) -> None:
    if guid in game.objects:
        game.select(guid)
