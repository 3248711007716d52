from dataclasses import replace

import pytest

from client.net import messages as m
from client.sandbox import ACCOUNT
from importer.records.chargen import CharGen
from tests.support.sandbox import names, only

ORDER = m.CharacterCreate(ACCOUNT, 1, 2, m.Appearance(), 0, 50, 60, 40, 30, 20, 10, 0, 1, [0] * 55, "Ada", 0)


def test_create_delete_and_restore(sample, lobby):
    (made,) = lobby.ask(ORDER)
    assert (made.result, made.name) == (1, "Ada")
    assert names(lobby.ask(m.CharacterDelete(ACCOUNT, 1))) == "CharacterDeleted CharacterList"
    assert lobby.last(m.CharacterList).characters[1].delete_seconds
    assert lobby.ask(m.EnterWorld(made.guid, ACCOUNT)) == [m.CharacterError(0x0F)]
    assert lobby.ask(m.CharacterRestore(made.guid)) == [made]
    sheet = lobby.enter(1).last(m.PlayerDescription)
    assert [record.base for record in sheet.attributes] == [50, 60, 30, 40, 20, 10]
    assert [record.current for record in sheet.vitals] == [30, 60, 10]
    body = next(weenie for weenie in only(lobby.heard, m.CreateObject) if weenie.guid == made.guid)
    assert body.physics.setup == sample.load(CharGen, CharGen.ID).heritages[1].genders[2].setup_id
    assert len(body.model.parts) > 5
    assert "Ada" in lobby.last(m.Popup).text


@pytest.mark.parametrize(
    ("change", "answers"),
    [
        ({"name": "wren"}, [m.CharacterCreateResponse(3)] * 2),
        ({"strength": 101}, [m.CharacterCreateResponse(5)]),
        ({"focus": 100, "willpower": 100}, [m.CharacterCreateResponse(5)]),
        ({"skills": [3 * (n in list(m.Skill)) for n in range(55)]}, [m.CharacterCreateResponse(5)]),
        ({"skills": [1] * 55}, [m.CharacterCreateResponse(5)]),
        ({"skills": [0] * 54}, [m.AccountBoot(" because your client is not the correct version for this server")]),
        ({"appearance": m.Appearance(nose=999)}, []),
        ({"template": -1}, []),
    ],
)
def test_a_bad_order_is_refused_as_ace_refuses_it(lobby, change, answers):
    assert lobby.ask(replace(ORDER, **change)) == answers
