from client.net import messages as m


def test_questions_come_before_pop_ups_and_expire_as_the_server_expects(scripted):
    dialogs, kind = scripted.game.dialogs, m.ConfirmationType
    scripted.serve(m.Popup("Welcome"), m.ConfirmationRequest(kind.FELLOWSHIP, 1, "Wren"))
    scripted.serve(m.ConfirmationRequest(kind.CRAFT, 2, "Go on?"))
    assert dialogs.current.text.startswith("Wren invites you")
    scripted.serve(m.ConfirmationDone(kind.FELLOWSHIP, 1), m.ConfirmationDone(kind.CRAFT, 2))
    assert scripted.take() == [m.ConfirmationResponse(kind.CRAFT, 2, False)]
    assert dialogs.current.text == "Welcome"
