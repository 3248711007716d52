"""A game of chess at a board in the world. The server sends only moves, so the position is kept here.

ACE neither forbids a move into check nor ends a game between players at checkmate. The client checks the first, and
announces the second.
"""

from client.chess_rules import BLACK, PIECE_NAMES, WHITE, ChessPosition, square_at, square_name
from client.game.events import ChessChanged
from client.game.subsystem import Subsystem, handles
from client.net import messages as m

_COLORS = "white", "black"
_FROM_TO = 5  # A ChessMoveType.
_DRAWN = -1
_JOIN_SECONDS = 3.0  # How long an unanswered request to join is not repeated.


class Chess(Subsystem):
    """Squares are numbered as in `client.chess_rules`."""

    def reset(self) -> None:
        self.board: int | None = None  # Its guid, from joining until the game is over.
        self.color = WHITE
        self.started = False
        self.position = ChessPosition()
        self._joining_until = 0.0
        self.pending: tuple[int, int] | None = None  # The server answers a move when its piece has walked there.
        self.we_offer_stalemate = self.they_offer_stalemate = False

    @property
    def is_our_turn(self) -> bool:
        return self.started and self.pending is None and self.position.turn == self.color

    def join(self, board: int) -> bool:
        """ACE would seat a player who joins twice on both sides."""
        if self.board is not None:
            return self.bus.refuse("You are already in a game of chess.")
        if self.bus.now < self._joining_until:
            return True
        self._joining_until = self.bus.now + _JOIN_SECONDS
        return self.bus.send(m.ChessJoin(board))

    def objection(self, start: int, end: int) -> str | None:
        """Why a move cannot be made now."""
        position = self.position
        if not self.is_our_turn:
            return "It is not your turn." if self.started else "No game of chess has begun."
        if start not in range(64) or position.color_at(start) != self.color:
            return "You have no piece there."
        if end not in position.reach(start):
            return f"The {PIECE_NAMES[position.squares[start].lower()]} cannot move there."
        return None if end in position.destinations(start) else "That would leave your king in check."

    def move(self, start: int, end: int) -> bool:
        """To castle, move the king two squares."""
        if objection := self.objection(start, end):
            return self.bus.refuse(objection)
        self.pending = start, end
        self.bus.publish(ChessChanged())
        return self.bus.send(m.ChessMove(m.ChessSquare(start % 8, start // 8), m.ChessSquare(end % 8, end // 8)))

    def offer_stalemate(self, on: bool = True) -> bool:
        """Offer a draw, accept the opponent's offer, or withdraw one."""
        if not self.started:
            return self.bus.refuse("No game of chess has begun.")
        self.we_offer_stalemate = on
        self._announce("You offer a stalemate." if on else "You withdraw your offer of a stalemate.")
        return self.bus.send(m.ChessStalemate(on))

    def resign(self) -> bool:
        if self.board is None:
            return self.bus.refuse("You are not in a game of chess.")
        return self.bus.send(m.ChessQuit())

    def _announce(self, text: str) -> None:
        self.bus.show(text)
        self.bus.publish(ChessChanged())

    def _play(self, start: int, end: int) -> None:
        before, ours = self.position, self.position.turn == self.color
        self.position = after = before.after(start, end)
        piece = PIECE_NAMES[before.squares[start].lower()]
        text = f"{'Your' if ours else 'Their'} {piece} moves from {square_name(start)} to {square_name(end)}"
        text += "." if after.squares[end] == before.squares[start] else " and becomes a queen."
        if after.has_move:
            text += " Check." * after.in_check(after.turn)
        elif after.in_check(after.turn):
            text += " Checkmate." if ours else " Checkmate: resign to end the game."
        else:
            text += " There is no legal move: the game ends when both sides offer a stalemate."
        self._announce(text)

    @handles(m.ChessJoinResponse)
    def _on_joined(self, message: m.ChessJoinResponse) -> None:
        if message.color not in (WHITE, BLACK):
            self.bus.refuse("That chess board is in use.")
            return
        self.reset()
        self.board, self.color = message.board, message.color
        self._announce(f"You join the game of chess as {_COLORS[self.color]}.")

    @handles(m.ChessStart)
    def _on_start(self, message: m.ChessStart) -> None:
        if message.board == self.board:
            self.started, self.position = True, ChessPosition(turn=int(message.color == BLACK))
            self._announce(f"The game begins. It is {'your' if self.is_our_turn else 'their'} move.")

    @handles(m.ChessMoveResponse)
    def _on_move_response(self, message: m.ChessMoveResponse) -> None:
        move, self.pending = self.pending, None
        if move and message.result > 0:
            self._play(*move)
        elif move:
            self.bus.refuse("The server refused that move.")
            self.bus.publish(ChessChanged())

    @handles(m.ChessOpponentTurn)
    def _on_opponent_turn(self, message: m.ChessOpponentTurn) -> None:
        if not self.started or message.board != self.board:
            return
        start, end = square_at(*message.start), square_at(*message.end)
        is_move = message.move_type == _FROM_TO and self.position.turn != self.color
        if is_move and start is not None and end is not None and self.position.color_at(start) == 1 - self.color:
            self._play(start, end)
        else:
            self.bus.refuse("The server sent a chess move that does not fit the board.")

    @handles(m.ChessOpponentStalemate)
    def _on_stalemate(self, message: m.ChessOpponentStalemate) -> None:
        if message.board == self.board:
            self.they_offer_stalemate = message.on
            self._announce(f"Your opponent {'offers' if message.on else 'withdraws the offer of'} a stalemate.")

    @handles(m.ChessGameOver)
    def _on_game_over(self, message: m.ChessGameOver) -> None:
        if self.board is None:
            return
        self.board, self.started, self.pending = None, False, None
        self.we_offer_stalemate = self.they_offer_stalemate = False
        results = {self.color: "You win the game.", 1 - self.color: "You lose the game.", _DRAWN: "The game is drawn."}
        self._announce(results.get(message.winner, "The game is over."))
