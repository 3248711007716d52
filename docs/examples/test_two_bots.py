"""A server test with two players.

pytest docs/examples/test_two_bots.py
"""


def test_a_trade(acdream_bots):
    seller, buyer = acdream_bots(2)
    ring = seller.find("Gold Ring").guid

    seller.open_trade(buyer.game.character.name)
    seller.add_to_trade(ring)
    seller.accept_trade()
    assert buyer.accept_trade()

    assert buyer.game.inventory.owns(ring)
    seller.wait_for(lambda: not seller.game.inventory.owns(ring))
