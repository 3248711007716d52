"""Chess, played by clicks against the sandbox and between two clients."""

from client.chess_rules import ChessPosition
from client.net import messages as m
from client.sandbox.world.amenities import CHESS_BOARD
from tests.support.ui.panel_steps import clipped_texts, in_view
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer

BOARD = CHESS_BOARD.guid


def square(name):
    return "abcdefgh".index(name[0]) + 8 * (int(name[1]) - 1)


def click(player, *names):
    panel = player.panel("chess")
    for name in names:
        player.click(panel.board.rows[panel.row_of(square(name))])


def pieces(player):
    return [obj for obj in player.game.objects if 14342 <= obj.desc.wcid <= 14409]


def test_a_game_against_the_sandbox(sample):
    player = SandboxPanelPlayer(sample, size=(1280, 720))
    chess, panel = player.game.chess, player.panel("chess")
    for _ in range(2):
        player.game.activate(BOARD)
    player.until(lambda: chess.is_our_turn)
    assert panel.is_open and len(pieces(player)) == 32
    assert in_view(player, BOARD) and in_view(player, pieces(player)[0].guid), "the board hides no piece"
    click(player, "e2")
    player.check_golden("chess", panel)
    assert not clipped_texts(panel.root)
    click(player, "e5")
    assert player.game.chat.lines[-1].text == "The pawn cannot move there."
    click(player, "e4")
    player.until(lambda: chess.is_our_turn)
    assert player.box.sent(m.ChessMove) == [m.ChessMove(m.ChessSquare(4, 1), m.ChessSquare(4, 3))]
    assert chess.position == player.box.world.chess_board.match.position != ChessPosition().after(12, 28)
    player.game.activate(BOARD)
    player.click(panel.resign_button)
    player.game.dialogs.answer()
    player.until(lambda: chess.board is None and not pieces(player))
    assert player.game.chat.lines[-1].text == "You lose the game." and len(player.box.sent(m.ChessJoin)) == 1


def test_two_clients_play_to_checkmate_and_agree_a_draw(sample):
    white = SandboxPanelPlayer(sample, size=(1280, 720))
    black = SandboxPanelPlayer(sample, account="other", box=white.box, size=(1280, 720))

    def until(condition):
        white.until(lambda: black.frame(0.05) or condition())

    for player in white, black:
        player.game.activate(BOARD)
    until(lambda: white.game.chess.started and black.game.chess.started)
    if white.game.chess.color:
        white, black = black, white
    assert black.panel("chess").board.rows[-1].tooltip == "a8: rook"
    for player, move in zip((white, black) * 2, ("f2 f3", "e7 e5", "g2 g4", "d8 h4"), strict=True):
        until(lambda player=player: player.game.chess.is_our_turn)
        click(player, *move.split())
    until(lambda: white.game.chess.is_our_turn)
    assert white.panel("chess").title.text == "Chess: checkmate"
    click(white, "a2", "a3")
    assert white.game.chat.lines[-1].text == "That would leave your king in check."
    white.click(white.panel("chess").stalemate_button)
    until(lambda: black.panel("chess").stalemate_button.text == "Accept Draw")
    black.click(black.panel("chess").stalemate_button)
    until(lambda: white.game.chess.board is None)
    assert white.game.chat.lines[-1].text == "The game is drawn."


def test_a_refused_move_is_taken_back_and_a_pawn_is_promoted(sample):
    player = ScriptedPanelPlayer(sample)
    scripted, chess = player.scripted, player.game.chess
    scripted.serve(m.ChessJoinResponse(BOARD, 0), m.ChessStart(BOARD, 0))
    rows = player.panel("chess").board.rows
    queen = rows[59].image
    chess.position = ChessPosition("K" + "." * 47 + "P" + "." * 14 + "k", castling_rooks=frozenset())
    for result, shown in (-1, 0), (0x1401, queen):
        click(player, "a7", "a8")
        assert rows[0].image == queen and not chess.is_our_turn
        scripted.serve(m.ChessMoveResponse(BOARD, result))
        player.frame()
        assert rows[0].image == shown
    assert scripted.last_line == "Your pawn moves from a7 to a8 and becomes a queen. Check."
