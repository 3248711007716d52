from client.net import messages as m
from client.sandbox.world import catalog
from tests.support.sandbox import only
from tests.support.sandbox_steps import arm

DRUDGE, LIFESTONE = catalog.MONSTER.guid, 0x7A9B404F
HEAL, STRENGTH, BOLT = (spell.id for spell in catalog.SPELLS)


def test_spells(probe):
    assert probe.ask(m.CastUntargeted(HEAL)) == [m.UseDone(0)]
    arm(probe, 8, catalog.WAND)
    assert probe.ask(m.CastUntargeted(9999), m.CastTargeted(1, BOLT)) == [m.UseDone(0x3FC), m.UseDone(0x42C)]
    buff = probe.ask(m.CastTargeted(probe.me.guid, STRENGTH), m.CastUntargeted(HEAL), seconds=4)
    assert [done.error for done in only(buff, m.UseDone)] == [0x1D, 0]
    assert (probe.last(m.UpdateEnchantment).enchantment.stat_value, probe.me.attribute(1)) == (10, 80)
    assert (probe.last(m.HearSpeech).chat_type, probe.me.stacks(catalog.TAPER)[0].amount) == (0x11, 49)
    probe.ask(m.CastTargeted(DRUDGE, BOLT), seconds=5)
    assert probe.last(m.CreateObject).physics.setup == catalog.FLAME_BOLT.setup
    probe.me.vital(m.Vital.MANA).current = 0
    assert m.UseDone(0x401) in probe.ask(m.CastUntargeted(HEAL))
    probe.box.world.destroy(probe.me.stacks(catalog.SCARAB)[0])
    assert m.UseDone(0x400) in probe.ask(m.CastUntargeted(HEAL))
    probe.me.sheet.enchantments.additive[0].duration = 1
    assert m.RemoveEnchantment(STRENGTH, 1) in probe.ask(seconds=5)
