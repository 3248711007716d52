// The world map. Places are in landblocks, x from the west and y from the north, as tiles count them.
// The URL's fragment is `x,y,zoom`, or a landblock such as `A9B4` to mark.
const canvas = document.getElementById("map"), context = canvas.getContext("2d"), place = document.getElementById("place");
const { version, middle } = canvas.dataset, [maxZoom, corner, degrees] = ["maxZoom", "corner", "degrees"].map((key) => Number(canvas.dataset[key]));
const BLOCKS = 256, TILE = 256, TILES_KEPT = 400, SETTLE_MS = 80;
const tiles = new Map();
let view, pointed = null, drag = null, timer;

const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const scale = () => 2 ** view.zoom;  // Pixels a landblock.
const toScreen = (x, y) => [(x - view.x) * scale() + canvas.clientWidth / 2, (y - view.y) * scale() + canvas.clientHeight / 2];
const toMap = (x, y) => [view.x + (x - canvas.clientWidth / 2) / scale(), view.y + (y - canvas.clientHeight / 2) / scale()];
const blockAt = ([x, y]) => ((Math.floor(x) << 8) | (BLOCKS - 1 - Math.floor(y))).toString(16).toUpperCase().padStart(4, "0");
const isOnMap = (point) => Boolean(point?.every((value) => value >= 0 && value < BLOCKS));

function visibleTiles(zoom) {
  const side = BLOCKS / 2 ** zoom, found = [], index = (value) => clamp(Math.floor(value / side), 0, 2 ** zoom - 1);
  const [left, top] = toMap(0, 0).map(index), [right, bottom] = toMap(canvas.clientWidth, canvas.clientHeight).map(index);
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) found.push({ key: `${zoom}/${x}/${y}`, x: x * side, y: y * side, side });
  return found;
}

const tileZoom = () => clamp(Math.round(view.zoom), 0, maxZoom);

function requestTiles() {
  const distance = ({ x, y, side }) => Math.hypot(x + side / 2 - view.x, y + side / 2 - view.y);
  const wanted = visibleTiles(tileZoom()).sort((a, b) => distance(a) - distance(b)).map(({ key }) => key);
  for (const [key, image] of tiles) {
    if (wanted.includes(key) || (image.complete && tiles.size <= TILES_KEPT)) continue;
    image.removeAttribute("src");  // This cancels its request.
    tiles.delete(key);
  }
  for (const key of wanted.filter((each) => !tiles.has(each))) {
    const src = `/map/${key}.png?v=${version}`, onerror = async () => (place.value = await (await fetch(src)).text());
    tiles.set(key, Object.assign(new Image(), { src, onload: draw, onerror }));
  }
  history.replaceState(null, "", `#${[view.x, view.y, view.zoom].map((value) => value.toFixed(2))}`);
}

// Coarser tiles are drawn first, and stand in for those that have not arrived.
function draw() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  context.scale(devicePixelRatio, devicePixelRatio);
  for (let zoom = 0; zoom <= tileZoom(); zoom++) {
    for (const { key, x, y, side } of visibleTiles(zoom)) {
      const [left, top] = toScreen(x, y).map(Math.round), [right, bottom] = toScreen(x + side, y + side).map(Math.round);
      if (tiles.get(key)?.naturalWidth) context.drawImage(tiles.get(key), left, top, right - left, bottom - top);
    }
  }
  canvas.ariaBusy = visibleTiles(tileZoom()).some(({ key }) => !tiles.get(key)?.complete);
  if (scale() >= TILE / 2) {
    Object.assign(context, { strokeStyle: "#0005", font: "11px monospace" });
    for (const { x, y } of visibleTiles(Math.log2(BLOCKS))) {
      const [left, top] = toScreen(x, y);
      context.strokeRect(left, top, scale(), scale());
      context.fillStyle = "#0008";
      context.fillRect(left, top, 34, 17);
      context.fillStyle = "#fff";
      context.fillText(blockAt([x, y]), left + 4, top + 13);
    }
  }
  if (!isOnMap(pointed)) return;
  Object.assign(context, { strokeStyle: "#ecc470", lineWidth: 2 });
  context.strokeRect(...toScreen(...pointed.map(Math.floor)), scale(), scale());
}

function point(at) {
  pointed = at;
  const bearing = (blocks, signs) => `${Math.abs(corner + blocks * degrees).toFixed(1)}${signs[Number(corner + blocks * degrees < 0)]}`;
  if (isOnMap(at)) place.value = `Landblock ${blockAt(at)} · ${bearing(BLOCKS - at[1], "NS")}, ${bearing(at[0], "EW")}`;
  draw();
}

function move(x, y, zoom = view.zoom) {
  view = { x: clamp(x, 0, BLOCKS - 0.01), y: clamp(y, 0, BLOCKS - 0.01), zoom };
  clearTimeout(timer);
  timer = setTimeout(requestTiles, SETTLE_MS);
  draw();
}

function zoomBy(change, [x, y] = [view.x, view.y]) {
  const zoom = clamp(view.zoom + change, 0, maxZoom + 1), kept = 2 ** (view.zoom - zoom);
  move(x + (view.x - x) * kept, y + (view.y - y) * kept, zoom);
}

function open(at) {
  if (!isOnMap(at)) return;
  clearTimeout(timer);
  requestTiles();
  location.href = `/landblock/${blockAt(at)}`;
}

function followUrl() {
  const text = location.hash.slice(1) || middle, numbers = text.split(",").map(Number);
  if (/^[0-9a-f]{4}$/i.test(text)) {
    const block = parseInt(text, 16), centre = [(block >> 8) + 0.5, BLOCKS - 0.5 - (block & 0xff)];
    move(...centre, 6);
    if (location.hash) point(centre);
  } else if (numbers.length === 3 && numbers.every(Number.isFinite)) move(numbers[0], numbers[1], clamp(numbers[2], 0, maxZoom + 1));
  else move(BLOCKS / 2, BLOCKS / 2, Math.max(0, Math.log2(Math.min(canvas.clientWidth, canvas.clientHeight) / BLOCKS)));
}

const under = (event) => toMap(event.offsetX, event.offsetY);
canvas.onpointerdown = (event) => {
  if (event.button) return;
  drag = { at: under(event), x: event.x, y: event.y, moved: false };
  canvas.setPointerCapture(event.pointerId);
};
canvas.onpointermove = (event) => {
  if (drag && (drag.moved ||= Math.hypot(event.x - drag.x, event.y - drag.y) > 4)) {
    const [x, y] = under(event);
    move(view.x + drag.at[0] - x, view.y + drag.at[1] - y);
  } else point(under(event));
};
canvas.onpointerup = (event) => {
  if (drag && !drag.moved) open(under(event));
  drag = null;
};
canvas.onwheel = (event) => {
  event.preventDefault();
  zoomBy(clamp(-event.deltaY / 200, -1, 1), under(event));
};
canvas.onkeydown = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  const change = { "+": 1, "=": 1, "-": -1 }[event.key], stride = Math.max(1, Math.round(64 / scale()));
  if (step) move(view.x + step[0] * stride, view.y + step[1] * stride);
  else if (change) zoomBy(change);
  else if (event.key === "Enter") open([view.x, view.y]);
  else return;
  event.preventDefault();
  point([view.x, view.y]);
};
document.getElementById("zoom-in").onclick = () => zoomBy(1);
document.getElementById("zoom-out").onclick = () => zoomBy(-1);
addEventListener("hashchange", followUrl);
addEventListener("resize", () => move(view.x, view.y));
followUrl();
canvas.focus({ focusVisible: false });
