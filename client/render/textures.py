"""Textures in GPU memory. They are kept as layers of a few arrays, so that one draw call can serve many."""

from collections.abc import Hashable, Set
from dataclasses import dataclass, field

from PIL import Image, ImageChops

from client.render.gl_objects import TextureArray, resized
from importer.records.image import RenderSurface
from importer.scene.models.materials import CLIP_THRESHOLD, Blend, Material
from importer.steps import Steps

SMALLEST, LARGEST = 32, 512
_MOST_LAYERS = 256  # all that OpenGL 3.3 promises
_PAGES = 10  # each costs a draw call in every pass
# The rest of the budget is kept for textures at half size, of which it holds as many again.
_FULL_SIZE_SHARE = 0.8
_ALL_OR_NOTHING = [0] * CLIP_THRESHOLD + [255] * (256 - CLIP_THRESHOLD)


@dataclass(slots=True, eq=False)
class TexturePage:
    """One array of equally sized textures."""

    number: int
    array: TextureArray
    layers: int
    free: list[int] = field(default_factory=list)
    #: Of all its textures together.
    users: int = 0


@dataclass(slots=True, eq=False)
class Texture:
    key: Hashable
    page: TexturePage
    layer: int
    image_id: int
    material: Material
    """Without its image, which would be kept in memory."""
    users: int = 0


class TexturePool:
    """Unused textures linger until their room is needed. If those in use fill the budget, new ones are made smaller."""

    def __init__(self, budget_bytes: int) -> None:
        self.budget_bytes = budget_bytes
        self.pages: dict[int, TexturePage] = {}
        self._textures: dict[Hashable, Texture] = {}
        self._idle: dict[Hashable, Texture] = {}  # oldest first
        self._repainted: dict[int, RenderSurface] = {}

    @property
    def bytes(self) -> int:
        return sum(_layer_bytes(page.array.size) * page.layers for page in self.pages.values())

    def acquire(self, material: Material) -> Steps[Texture]:
        if material.key not in self._textures:
            yield
            image_id = material.image.id if material.image else 0
            picture = material._replace(image=self._repainted.get(image_id, material.image)).pixels()
            yield
            picture = premultiplied(picture, material.blend, material.clip_map)
            yield
            size = yield from self._make_room(square_size(picture))
            for height in picture.height, size:  # One way at a time halves the longest step.
                if picture.size != (size, height):
                    picture = resized(picture, size, height)
                    yield
            if material.key not in self._textures:  # another job may have got there first
                page, layer = self._find_room(size)
                page.array.write(layer, picture)
                self._textures[material.key] = Texture(
                    material.key, page, layer, image_id, material._replace(image=None)
                )
        self._idle.pop(material.key, None)
        texture = self._textures[material.key]
        texture.users += 1
        texture.page.users += 1
        return texture

    def repaint(self, images: dict[int, RenderSurface]) -> None:
        """Takes new pixels for images, by id. They also stand in for the old ones that prepared models still hold."""
        self._repainted |= images
        for texture in self._textures.values():
            if image := images.get(texture.image_id):
                material = texture.material._replace(image=image)
                picture = premultiplied(material.pixels(), material.blend, material.clip_map)
                texture.page.array.write(texture.layer, picture)

    def forget(self, changed: Set[int]) -> None:
        """Textures made from these images stay for their present users, but are not handed out again."""
        for image_id in changed:
            self._repainted.pop(image_id, None)
        for texture in [texture for texture in self._textures.values() if texture.image_id in changed]:
            del self._textures[texture.key]
            self._idle.pop(texture.key, None)
            texture.key, texture.image_id = object(), -1
            self._textures[texture.key] = texture
            if not texture.users:
                self._idle[texture.key] = texture

    def release(self, texture: Texture) -> None:
        texture.users -= 1
        texture.page.users -= 1
        if not texture.users:
            self._idle[texture.key] = texture

    def _make_room(self, size: int) -> Steps[int]:
        """Gives the size that there is room for. No layer is held between steps, in case the job is cancelled."""
        if self._page_with_room(size):
            return size
        page, layer = self._find_room(size)
        page.free.append(layer)
        yield
        return page.array.size

    def _page_with_room(self, size: int) -> TexturePage | None:
        return next((page for page in self.pages.values() if page.array.size == size and page.free), None)

    def _layers_per_page(self, size: int) -> int:
        return min(max(self.budget_bytes // _PAGES // _layer_bytes(size), 1), _MOST_LAYERS)

    def _find_room(self, size: int, reduced: bool = False) -> tuple[TexturePage, int]:
        if page := self._page_with_room(size):
            return page, page.free.pop()
        layers = self._layers_per_page(size)
        limit = self.budget_bytes * (1 if reduced else _FULL_SIZE_SHARE)
        while self.bytes + layers * _layer_bytes(size) > limit:
            if stale := next((texture for texture in self._idle.values() if texture.page.array.size == size), None):
                self._forget(stale)
                return stale.page, stale.page.free.pop()
            if self._drop_an_idle_page():
                continue
            if size == SMALLEST:
                break
            return self._find_room(size // 2, reduced=True)
        number = min(set(range(len(self.pages) + 1)) - set(self.pages))
        page = self.pages[number] = TexturePage(number, TextureArray(size, layers), layers, list(range(1, layers)))
        return page, 0

    def _forget(self, texture: Texture) -> None:
        del self._idle[texture.key], self._textures[texture.key]
        texture.page.free.append(texture.layer)

    def _drop_an_idle_page(self) -> bool:
        page = next((page for page in self.pages.values() if not page.users), None)
        if page:
            for texture in [texture for texture in self._idle.values() if texture.page is page]:
                self._forget(texture)
            self.pages.pop(page.number).array.close()
        return page is not None

    def close(self) -> None:
        for page in self.pages.values():
            page.array.close()


def square_size(picture: Image.Image) -> int:
    return min(max(1 << (max(picture.size) - 1).bit_length(), SMALLEST), LARGEST)


def premultiplied(picture: Image.Image, blend: Blend, clip_map: bool = False) -> Image.Image:
    """Pixels for which `source + destination * (1 - alpha)` gives the blend, whichever it is."""
    if blend is Blend.CLIPPED or (clip_map and blend.adds):
        picture.putalpha(picture.getchannel("A").point(_ALL_OR_NOTHING))
    elif blend in (Blend.OPAQUE, Blend.ADD):
        picture.putalpha(255)
    elif blend in (Blend.INVERSE_ALPHA, Blend.ADD_BY_INVERSE_ALPHA):
        picture.putalpha(ImageChops.invert(picture.getchannel("A")))
    picture = picture.convert("RGBa")
    if blend.adds:
        picture = Image.merge("RGBa", (*picture.split()[:3], Image.new("L", picture.size)))
    return picture


def _layer_bytes(size: int) -> int:
    return size * size * 4 * 4 // 3
