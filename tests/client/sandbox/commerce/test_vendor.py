from client.net import messages as m
from client.sandbox.world import catalog
from tests.support.sandbox import only


def test_buying_and_selling(probe):
    vendor = catalog.VENDOR.guid
    probe.stand_by(vendor)
    probe.ask(m.Use(vendor), seconds=1)
    wares = {ware.game.name: ware.guid for ware in probe.last(m.VendorInfo).wares}
    bought = probe.ask(m.Buy(vendor, [m.Lot(3, wares["Apple"]), m.Lot(2, wares["Torch"])]))
    assert probe.me.coins == 500 - 27 - 2 * 13
    assert [weenie.game.stack_size for weenie in only(bought, m.CreateObject)] == [3, None, None]
    assert probe.ask(m.Buy(vendor, [m.Lot(9, wares["Healing Draught"])])) == [m.ItemRefused(probe.me.guid), m.UseDone()]
    helm = probe.guid(catalog.HELM)
    sold = probe.ask(m.Sell(vendor, [m.Lot(1, helm)] * 2))
    assert m.ItemContained(helm, vendor) in sold
    assert [update.value for update in only(sold, m.PrivateUpdateInt) if update.key == 20] == [447 + 487]
