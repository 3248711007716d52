"""The contracts that the sandbox offers. One is indoors and has no progress text, as many of retail's do."""

from importer.records.geometry import Frame, Position
from importer.records.tables import Contract, ContractTable

_WARDEN = "Warden Isaude"
_SQUARE = Position(0xA9B4001A, Frame((80.5, 26.0, 94.0)))
_TURNIPS = Position(0xA9B40029, Frame((122.2, 12.0, 94.0)))
_VAULTS = Position(0x019E0114, Frame((10.0, -40.0, 0.0)))


def contract_table() -> ContractTable:
    # fmt: off
    contracts = (
        Contract(1, 1, "Turnip Thieves", "Kill a drudge. One is in the turnips east of the square.", "%d/1 Drudges",
                 _WARDEN, _WARDEN, "", "TurnipsStarted", "", "TurnipsKills", "", "TurnipsWait",
                 _SQUARE, _SQUARE, _TURNIPS),
        Contract(1, 2, "The Lurker in the Old Vaults", "Take the violet portal, and kill what lurks there in time.", "",
                 _WARDEN, "", "", "", "VaultsFinished", "", "VaultsTimer", "", _SQUARE, Position(), _VAULTS),
    )
    # fmt: on
    return ContractTable(ContractTable.ID, {contract.number: contract for contract in contracts})
