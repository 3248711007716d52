from client.net import messages as m
from client.sandbox.world import catalog


def test_appraisal(probe):
    guids = probe.guid(catalog.HEROS_AXE), catalog.MONSTER.guid, probe.me.guid, 0x80FFFFFF
    axe, monster, me, nothing = probe.ask(*map(m.IdentifyObject, guids))
    assert (axe.weapon.damage, axe.ints[160], monster.creature.max_health, me.creature.stats.max_stamina) == (
        40,
        150,
        20,
        100,
    )
    assert (monster.ints[2], me.ints[2], me.ints[113]) == (3, 31, 1)
    assert nothing == m.Appraisal(0x80FFFFFF, success=False)
