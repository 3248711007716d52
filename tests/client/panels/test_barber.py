"""The barber, from clicks to the face that the server sends back."""

from dataclasses import astuple, replace

from client.net import messages as m
from client.sandbox.world.amenities import BARBER
from importer.records.chargen import CharGen
from tests.support.game import ScriptedGame
from tests.support.ui.panel_steps import clipped_texts, sent, visit


def test_a_new_face_is_accepted_and_is_where_the_next_visit_starts(sample):
    player, panel = visit(sample, BARBER.guid, "barber")
    before = player.game.player.model
    player.check_golden("barber", panel)
    assert not clipped_texts(panel.root) and panel.scenes[panel.viewport]()
    for part in "nose", "hair":
        player.click(panel.arrow(part, 1))
    player.click(panel.spots[3])
    player.click(panel.apply_button)
    (first,) = sent(player, m.FinishBarber)
    assert (first.head_object, first.nose_texture) == (0x01004802, 0x05001173) and not panel.is_open
    assert player.game.player.model != before and (16, 0x01004802) in player.game.player.model.parts

    for button in panel.cancel_button, panel.apply_button:
        player.game.activate(BARBER.guid)
        player.until(lambda: panel.is_open)
        player.click(button)
    assert sent(player, m.FinishBarber) == [first, first]


def test_a_shadows_crown_is_a_setup_that_chargen_does_not_list(sample, monkeypatch):
    heritage = sample.load(CharGen, CharGen.ID).heritages[1]
    monkeypatch.setitem(heritage.genders, 1, replace(heritage.genders[1], setup_id=0x02001972))
    scripted = ScriptedGame(sample, m.PlayerDescription(ints={m.IntProperty.HERITAGE: 1, m.IntProperty.GENDER: 1}))
    barber = scripted.game.barber
    for option, setup in (True, 0x02001A5F), (False, 0x0200196F):
        scripted.serve(m.StartBarber(setup=0x02001A5F))
        assert (barber.option_name, barber.option) == ("No crown", True)
        barber.option = option
        barber.apply()
        assert astuple(scripted.take()[0])[-3:] == (setup, 0, 0)
