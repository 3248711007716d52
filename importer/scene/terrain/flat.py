"""A bare plain, which stands in for a place that the dats lack."""

from collections.abc import Iterator
from functools import cached_property

from importer.records.cell import LandBlock, LandBlockInfo
from importer.scene.placed import Placed
from importer.scene.terrain.landscape import Block, Landscape


class _FlatBlock(Block):
    @cached_property
    def _info(self) -> LandBlockInfo:
        return LandBlockInfo(id=self.id << 16 | 0xFFFE)

    def grow_scenery(self) -> Iterator[Placed]:
        return iter(())


class FlatLandscape(Landscape):
    """Every block is level at the region's lowest height, and there are no rooms."""

    def _read_block(self, block: int) -> Block:
        return _FlatBlock(self, block, LandBlock(block << 16 | 0xFFFF))

    def _read_room(self, cell: int) -> None:
        return None
