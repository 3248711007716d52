"""The chess window. Click a piece and then where it is to go; the player's side is at the bottom."""

from functools import partial

from client.chess_rules import EMPTY, PIECE_NAMES, square_name
from client.game.events import ChessChanged
from client.net import messages as m
from client.panels.controller import Controller, Needed
from client.panels.places import PANEL_HOST, Page
from importer.widgets.button import Button
from importer.widgets.events import Pointer
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text

_PIECE_ICONS = 0x10000021  # UI_MiniGame_PieceIconArray
_ICON_ORDER = "PBNRQKpbnrqk"
_SELECTED_MARK, _PASS_BUTTON = 0x10000179, 0x10000176


class ChessPanel(Controller):
    name = "chess"
    places = (Page(PANEL_HOST, 0x10000188),)
    watches = (ChessChanged,)

    close_button = Needed(0x1000016B, Button)
    title = Needed(0x1000016D, Text)
    board = Needed(0x10000174, ListBox)
    resign_button = Needed(0x10000175, Button)
    stalemate_button = Needed(0x10000177, Button)

    def bind(self) -> None:
        chess = self.game.chess
        self.selected: int | None = None
        self.hide(_PASS_BUTTON)  # Chess has no passing, and ACE ignores the request.
        self.on_click(self.close_button, self.close)
        self.on_click(self.resign_button, partial(self.confirm, "Resign this game of chess?", chess.resign))
        self.on_click(self.stalemate_button, lambda: chess.offer_stalemate(not chess.we_offer_stalemate))
        self.on(m.ChessJoinResponse, lambda _: self.open() if chess.board else None)

    def row_of(self, square: int) -> int:
        """A square's index in the list box, which is also the square at an index."""
        return square ^ (7 if self.game.chess.color else 56)

    def refresh(self) -> None:
        chess = self.game.chess
        position = chess.position.after(*chess.pending) if chess.pending else chess.position
        icons = dict(zip(_ICON_ORDER, self.board.get(_PIECE_ICONS, ()), strict=False))
        if not chess.is_our_turn:
            self.selected = None
        marked = [] if self.selected is None else [self.selected, *position.destinations(self.selected)]
        for index, row in enumerate(self.board.set_row_count(64)):
            square = self.row_of(index)
            piece = position.squares[square]
            row.set_image(icons.get(piece, 0))
            row.on_press = partial(self._press, square)
            row.tooltip = square_name(square) + ("" if piece == EMPTY else f": {PIECE_NAMES[piece.lower()]}")
            if mark := row.find(_SELECTED_MARK):
                mark.visible = square in marked
        self.title.text = f"Chess: {self._status()}"
        self.resign_button.enabled, self.stalemate_button.enabled = chess.board is not None, chess.started
        offers = chess.we_offer_stalemate, chess.they_offer_stalemate
        self.stalemate_button.text = "Withdraw" if offers[0] else "Accept Draw" if offers[1] else "Stalemate"

    def _status(self) -> str:
        chess, position = self.game.chess, self.game.chess.position
        if not chess.started:
            return "waiting for an opponent" if chess.board else "no game"
        in_check = position.in_check(position.turn)
        if not position.has_move:
            return "checkmate" if in_check else "stalemate"
        return "your move" + ", in check" * in_check if chess.is_our_turn else "their move"

    def _press(self, square: int, pointer: Pointer) -> None:
        chess, start = self.game.chess, self.selected
        if pointer.button != "left":
            return
        if chess.is_our_turn and chess.position.color_at(square) == chess.color:
            self.selected = None if square == start else square
        elif start is not None or not chess.is_our_turn:
            chess.move(square if start is None else start, square)
        self.mark_stale()
