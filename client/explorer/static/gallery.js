// A gallery of any length. Only the rows on screen exist, and thumbnails are asked for once scrolling pauses.
const gallery = document.getElementById("gallery"), grid = gallery.querySelector(".tiles");
const total = Number(gallery.dataset.total), atOnce = Number(gallery.dataset.atOnce);
const ROW = 176, SETTLE_MS = 70, PAGES_KEPT = 40;
// Browsers cap an element's height, Firefox at 17 million pixels. A longer gallery scrolls proportionally.
const MAX_HEIGHT = 8e6;
const pages = new Map(), tiles = new Map();
let columns = 1, timer, first = Number(gallery.dataset.start);

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const fullHeight = () => Math.ceil(total / columns) * ROW;
const stretch = () => (fullHeight() > MAX_HEIGHT ? (fullHeight() - innerHeight) / (MAX_HEIGHT - innerHeight) : 1);
const scrolled = () => Math.max(0, Math.min(scrollY - gallery.offsetTop, gallery.offsetHeight - innerHeight));

function pageOf(index) {
  const start = index - (index % atOnce);
  if (!pages.has(start)) {
    const query = new URLSearchParams(location.search);
    query.set("start", start);
    pages.set(start, fetch(`/gallery/tiles?${query}`).then((response) => response.json()).catch(() => (pages.delete(start), [])));
    if (pages.size > PAGES_KEPT) pages.delete(pages.keys().next().value);
  }
  return pages.get(start);
}

async function fill(tile, index) {
  const item = (await pageOf(index))[index % atOnce];
  if (!item || !tile.isConnected || tile.href) return;
  const [art, id, name] = tile.children;
  [tile.href, tile.title, id.textContent, name.textContent] = [item.url, `${item.type} ${item.name}`, item.id, item.name];
  art.append(item.thumbnail ? make("img", { src: item.thumbnail, alt: "" }) : item.type);
}

function newTile(index) {
  const tile = make("a", { className: "tile", tabIndex: 0 });
  tile.dataset.index = index;
  tile.append(make("span", { className: "art" }), make("code"), make("small"));
  return tile;
}

function show() {
  const offset = scrolled() * stretch(), topRow = Math.max(0, Math.floor(offset / ROW) - 1);
  const from = topRow * columns, to = Math.min(total, (Math.ceil((offset + innerHeight) / ROW) + 1) * columns);
  first = Math.floor(offset / ROW) * columns;
  for (const [index, tile] of tiles) {
    if (index >= from && index < to) continue;
    tile.querySelector("img")?.removeAttribute("src");  // This cancels its request.
    tile.remove();
    tiles.delete(index);
  }
  // Tiles that stay are not moved, or they would lose the focus.
  for (let index = to - 1; index >= from; index--) {
    if (!tiles.has(index)) tiles.set(index, grid.insertBefore(newTile(index), tiles.get(index + 1) ?? null));
  }
  grid.style.top = `${topRow * ROW - offset + scrolled()}px`;
  clearTimeout(timer);
  timer = setTimeout(() => {
    [...tiles].sort(([a], [b]) => a - b).forEach(([index, tile]) => tile.href || fill(tile, index));
    const url = new URL(location);
    url.searchParams[first ? "set" : "delete"]("start", ...(first ? [first] : []));
    history.replaceState(null, "", url);
  }, SETTLE_MS);
}

function scrollToOffset(offset) {
  scrollTo(0, offset > 0 ? gallery.offsetTop + Math.ceil(offset / stretch()) : 0);
  show();
}

function arrange() {
  const count = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  if (count === columns && gallery.style.height) return show();
  columns = count;
  gallery.style.height = `${Math.min(fullHeight(), MAX_HEIGHT)}px`;
  scrollToOffset(Math.floor(first / columns) * ROW);
}

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input") || !total) return;
  const screenful = columns * Math.max(1, Math.floor(innerHeight / ROW) - 1);
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns, PageUp: -screenful,
    PageDown: screenful, Home: -total, End: total }[event.key];
  if (!step) return;
  event.preventDefault();
  const from = event.target.dataset.index ?? (event.key.startsWith("Arrow") ? first - step : first);
  const index = Math.max(0, Math.min(Number(from) + step, total - 1));
  const top = Math.floor(index / columns) * ROW, offset = scrolled() * stretch();
  const headerHeight = document.querySelector("header").offsetHeight, above = Math.max(0, gallery.offsetTop - scrollY);
  if (top < offset + headerHeight) scrollToOffset(top - headerHeight);
  else if (top + ROW + above > offset + innerHeight) scrollToOffset(Math.max(1, top + ROW - innerHeight));
  const tile = tiles.get(index);
  tile.focus({ preventScroll: true });
  fill(tile, index);
});

history.scrollRestoration = "manual";
gallery.classList.add("virtual");
gallery.replaceChildren(grid);
grid.replaceChildren();
addEventListener("scroll", show, { passive: true });
addEventListener("resize", arrange);
arrange();
