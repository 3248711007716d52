"""Settings that the server stores without replying: options, shortcuts and spell bars."""

from client.net import messages as m
from client.sandbox.chat import chat
from client.sandbox.routing import in_world
from client.sandbox.world.player import SandboxPlayer


@in_world(m.SetOption)
def _set_option(player: SandboxPlayer, request: m.SetOption) -> None:
    sheet, bit = player.sheet, m.OPTION_BITS.get(request.option, 0)
    options = (sheet.options2 << 32 | sheet.options1) & ~bit | bit * request.on
    sheet.options2, sheet.options1 = divmod(options, 1 << 32)
    if request.option in chat.ROOMS:
        chat.announce_room(player, request.option, joined=request.on)


@in_world(m.SaveOptions)
def _save_options(player: SandboxPlayer, request: m.SaveOptions) -> None:
    """Like ACE, this drops the shortcuts, spell bars and components, and stores the layout unread."""
    sheet = player.sheet
    sheet.options1, sheet.options2 = request.options1, request.options2
    sheet.window_layout = request.window_layout or sheet.window_layout


@in_world(m.AddShortcut, m.RemoveShortcut)
def _set_shortcut(player: SandboxPlayer, request: m.AddShortcut | m.RemoveShortcut) -> None:
    slot, added = (
        (request.shortcut.slot, [request.shortcut]) if isinstance(request, m.AddShortcut) else (request.slot, [])
    )
    player.sheet.shortcuts = [shortcut for shortcut in player.sheet.shortcuts if shortcut.slot != slot] + added


@in_world(m.AddSpellToBar, m.RemoveSpellFromBar)
def _set_spell_bar(player: SandboxPlayer, request: m.AddSpellToBar | m.RemoveSpellFromBar) -> None:
    if request.bar >= len(player.sheet.spell_bars):
        return
    bar = player.sheet.spell_bars[request.bar]
    if isinstance(request, m.AddSpellToBar):
        if request.spell not in bar:
            bar.insert(request.index, request.spell)
    elif request.spell in bar:
        bar.remove(request.spell)


@in_world(m.SetSpellbookFilter)
def _set_filter(player: SandboxPlayer, request: m.SetSpellbookFilter) -> None:
    player.sheet.spellbook_filter = request.filters


@in_world(m.SetDesiredComponents)
def _set_desired(player: SandboxPlayer, request: m.SetDesiredComponents) -> None:
    player.sheet.desired_components[request.wcid] = request.amount
