// Everything from the dats reaches the page through textContent or Node.append, so it is never read as markup.
// The URL's fragment holds the selection: `#WINDOW/CHILD/…/ELEMENT?state=ID`. A lone id means its first element.
"use strict";
const layout = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const nodes = [];
let selected, hovered, state, zoom = 1, matches = null, lastDrawing = 0;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

const label = (node) => `${node.id} ${node.name ?? ""}`.trim();
const rectText = ([x, y, width, height]) => `${x},${y} ${width}×${height}`;
const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;
const lineage = (node) => (node ? [...lineage(node.parent), node] : []);
const placeOf = (node) => (node.window === selected.window && state?.places[node.index]) || node.window.places[node.index];
const isDrawn = (node) => lineage(node).every((each) => placeOf(each).box && !placeOf(each).hidden);

// The tree and its search

function addRow(node, parent, layoutWindow) {
  const path = parent ? `${parent.path}/${node.id}` : node.id;
  Object.assign(node, { parent, path, window: layoutWindow, index: layoutWindow.nodes.length, folded: !parent });
  node.twisty = make("span", "twisty");
  node.reason = make("span", "reason");
  node.row = make("div", "row", node.twisty, make("span", "id", node.id), make("span", "name", node.name ?? ""),
    make("span", "class", node.class), make("span", "rect", rectText(node.rect)), node.reason);
  const depth = lineage(parent).length;
  node.row.style.setProperty("--depth", depth);
  Object.assign(node.row, { id: `row-${nodes.length}`, role: "treeitem", ariaLevel: depth + 1 });
  node.row.onmouseenter = () => hover(node);
  node.row.onclick = (event) => (event.target === node.twisty ? fold(node, !node.folded) : go(node));
  byId("tree").append(node.row);
  nodes.push(node);
  layoutWindow.nodes.push(node);
  node.children.forEach((child) => addRow(child, node, layoutWindow));
}

const leaves = (value) => (value !== null && typeof value === "object" ? Object.values(value).flatMap(leaves) : [value]);

// What a search looks in, as [where, text]. `where` is empty for what the row already shows.
function searchable(node) {
  const texts = [["", node.id], ["", node.name], ["", node.class], ["", rectText(node.rect)],
    ["type", node.type], ["z_level", node.z_level], ["edges", node.edges.join(",")], ["default_state", node.default_state],
    ...node.chain.slice(1).map((link) => ["base", `${link.layout}/${link.id}`])];
  for (const { id, name, media, properties } of node.states) {
    if (Number(id)) texts.push(["state", `${id} ${name}`]);
    for (const { kind, from, ...values } of media) texts.push(...leaves(values).map((value) => [`${name} ${kind}`, value]));
    for (const item of properties) {
      texts.push(...leaves(item.value).map((value) => [item.name ?? item.id, value]));
      texts.push(["property", `${item.id} ${item.name ?? ""}`]);
    }
  }
  return texts.filter(([, text]) => text !== null).map(([where, text]) => [where, String(text), comparable(String(text))]);
}

const comparable = (text) => text.toLowerCase().replaceAll("×", "x");

function search() {
  const query = comparable(byId("search").value.trim());
  matches = query ? new Set() : null;
  for (const node of nodes) {
    const found = query && (node.texts ??= searchable(node)).find(([, , text]) => text.includes(query));
    if (found) matches.add(node);
    node.reason.textContent = found && found[0] ? `${found[0]}: ${found[1]}` : "";
  }
  const windows = new Set([...(matches ?? [])].map((node) => node.window)).size;
  byId("count").value = !matches ? "" : !windows ? "No matches"
    : `${counted(matches.size, "match", "matches")} in ${counted(windows, "window", "windows")}`;
  showRows();
  (matches?.size && !matches.has(selected) ? [...matches][0] : selected).row.scrollIntoView({ block: "nearest" });
}

// During a search, the ancestors of matches and the selection are shown as context.
function showRows() {
  const kept = matches && new Set([...matches, selected].flatMap(lineage));
  for (const node of nodes) {
    const { row, parent } = node, open = Boolean(kept) || !node.folded;
    row.hidden = kept ? !kept.has(node) : Boolean(parent && (parent.folded || parent.row.hidden));
    if (row.hidden) continue;
    row.classList.toggle("match", Boolean(matches?.has(node)));
    row.classList.toggle("context", Boolean(matches && !matches.has(node)));
    row.classList.toggle("unseen", !isDrawn(node));
    row.ariaExpanded = node.children.length ? open : null;
    const twisty = node.children.length && !kept ? (open ? "▾" : "▸") : "";
    if (node.twisty.textContent !== twisty) node.twisty.textContent = twisty;
  }
}

function fold(node, folded) {
  node.folded = folded;
  if (folded && lineage(selected.parent).includes(node)) go(node);
  else showRows();
}

// The selection, which the URL holds

// Keys replace the history entry, so that Back does not retrace every row.
function go(node, { stateId = state?.id, replace = false } = {}) {
  select(node, stateId);
  const hash = `#${node.path}${state ? `?state=${state.id}` : ""}`;
  if (hash !== location.hash) history[replace ? "replaceState" : "pushState"](null, "", hash);
}

function followUrl() {
  const [path, stateId] = location.hash.slice(1).toUpperCase().replaceAll("0X", "0x").split("?STATE=");
  const node = nodes.find((each) => each.path === path) ?? nodes.find((each) => each.id === path);
  select(node ?? nodes[0], stateId);
  if (path && !node) byId("details").prepend(make("p", "reason", `This layout has no element ${path}.`));
}

function select(node, stateId) {
  const { window: layoutWindow } = node;
  if (layoutWindow !== selected?.window) {
    const options = layoutWindow.states.map(({ id, name }) => new Option(name, id));
    byId("state").replaceChildren(new Option("As it opens", ""), ...options);
    layoutWindow.root.folded = false;
  }
  selected?.row.removeAttribute("aria-selected");
  selected = node;
  state = layoutWindow.states.find(({ id }) => id === stateId);
  byId("window").value = layout.windows.indexOf(layoutWindow);
  byId("state").value = state?.id ?? "";
  node.row.ariaSelected = true;
  byId("tree").setAttribute("aria-activedescendant", node.row.id);
  lineage(node.parent).forEach((ancestor) => (ancestor.folded = false));
  showRows();
  showDetails(node);
  drawPicture();
  node.row.scrollIntoView({ block: "nearest" });
  if (node.parent) byId("selected-box").scrollIntoView({ block: "nearest", inline: "nearest" });
}

// The picture

const decoded = [];
function imageAt(index) {
  const image = new Image();
  return (decoded[index] ??= new Promise((resolve) => {
    Object.assign(image, { onload: () => resolve(image), src: layout.images[index] });
  }));
}

// The hidden elements that lie between the window and the selection. They are drawn in front, over a dimmed window.
const revealed = () => lineage(selected).filter((node) => placeOf(node).hidden);

async function drawPicture() {
  const canvas = byId("picture"), { size: [width, height], picture } = selected.window, drawing = ++lastDrawing;
  arrangePicture();
  canvas.ariaBusy = true;
  const patch = state?.patch, parts = revealed().map(placeOf).filter((place) => place.image !== null);
  const indices = [picture, patch?.image ?? picture, ...parts.map((part) => part.image)];
  const [base, patchImage, ...partImages] = await Promise.all(indices.map(imageAt));
  if (drawing !== lastDrawing) return;
  Object.assign(canvas, { width, height, ariaBusy: false });
  const context = canvas.getContext("2d");
  context.drawImage(base, 0, 0);
  if (patch) {
    context.clearRect(patch.x, patch.y, patchImage.width, patchImage.height);
    context.drawImage(patchImage, patch.x, patch.y);
  }
  context.fillStyle = "#17181ca0";
  if (parts.length) context.fillRect(0, 0, width, height);
  parts.forEach(({ box }, index) => {
    if (!index) context.clearRect(...box);
    context.drawImage(partImages[index], box[0], box[1]);
  });
}

function arrangePicture() {
  const canvas = byId("picture"), view = byId("view"), [width, height] = selected.window.size;
  const fit = Math.min((view.clientWidth - 28) / width, (view.offsetHeight - 28) / height, 2);
  zoom = Number(byId("zoom").value) || (fit >= 1 ? Math.floor(fit) : Math.max(fit, 0.1));
  Object.assign(canvas.style, { width: `${width * zoom}px`, height: `${height * zoom}px` });
  canvas.classList.toggle("reduced", zoom < 1);
  byId("hidden-boxes").replaceChildren(...outlinedParts().map((node) => outline(make("div"), node)));
  outline(byId("selected-box"), selected);
  outline(byId("hovered-box"), hovered);
}

// The hidden elements whose parents are on show.
function outlinedParts() {
  if (!byId("show-hidden").checked) return [];
  const shown = revealed(), isHidden = (node) => placeOf(node).hidden && !shown.includes(node);
  return selected.window.nodes.filter((node) => isHidden(node) && !lineage(node.parent).some(isHidden));
}

function outline(element, node) {
  const box = node?.window === selected.window && placeOf(node).box;
  element.hidden = !box;
  const [left, top, width, height] = (box || []).map((value) => `${value * zoom}px`);
  Object.assign(element.style, { left, top, width, height });
  return element;
}

function hover(node) {
  hovered?.row.classList.remove("hovered");
  hovered = node;
  node?.row.classList.add("hovered");
  byId("hovered").textContent = node ? `${label(node)}  ${node.class}  ${rectText(node.rect)}` : "";
  outline(byId("hovered-box"), node);
}

// Front to back, and inside a parent only, as the game hit-tests. A hidden part is picked by its outline.
function nodeUnder(event) {
  const corner = byId("picture").getBoundingClientRect();
  const x = (event.clientX - corner.left) / zoom, y = (event.clientY - corner.top) / zoom;
  const depthInside = (node) => {
    const [left, top, width, height] = placeOf(node).box;
    return Math.min(x - left, y - top, left + width - x - 0.01, top + height - y - 0.01);
  };
  const within = (node) => {
    if (!placeOf(node).box || depthInside(node) < 0) return null;
    return node.children.reduceRight((found, child) => found ?? (placeOf(child).hidden ? null : within(child)), null) ?? node;
  };
  return outlinedParts().findLast((node) => Math.abs(depthInside(node)) * zoom <= 3)
    ?? revealed().map(within).findLast(Boolean) ?? within(selected.window.root);
}

// The details

// Text in which the ids of images and layouts are links, if the page is served by `acdream browse`.
function linked(text) {
  if (!layout.record_url) return [text];
  return text.split(/(0x(?:06|07|0A|21|40)[0-9A-F]{6})\b/).map((part, index) =>
    (index % 2 ? Object.assign(make("a", "", part), { href: layout.record_url + part }) : part));
}

const breakable = (name) => name.split(/(?<=_)/).flatMap((part) => [...linked(part), make("wbr")]);

function table(node, rows) {
  const own = `${node.chain[0].layout}/${node.id}`;
  return make("table", "", ...rows.map(([name, value, from, ...extras]) => {
    const source = from === undefined || from === own ? "" : make("span", "from", ...linked(from ? `from ${from}` : "not stored"));
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return make("tr", "", make("td", "", ...breakable(name)), make("td", "", ...linked(text), source, ...extras));
  }));
}

function sprite(id) {
  if (!(id in layout.sprites)) return "";
  if (layout.sprites[id] === null) return make("figure", "from", `${id} is missing`);
  return make("figure", "", Object.assign(make("img"), { src: layout.images[layout.sprites[id]], alt: id }));
}

function copyButton(caption, text) {
  const button = make("button", "", caption);
  button.onclick = async () => {
    button.textContent = await navigator.clipboard.writeText(text()).then(() => "Copied", () => text());
    if (button.textContent === "Copied") setTimeout(() => (button.textContent = caption), 1200);
  };
  return button;
}

function stateButton(id) {
  const onclick = () => go(selected, { stateId: id === state?.id ? "" : id });
  const button = Object.assign(make("button", "", "Show"), { onclick, ariaPressed: id === state?.id });
  return selected.window.states.some((each) => each.id === id) ? button : "";
}

function showDetails(node) {
  const [x, y, width, height] = node.rect, { box } = placeOf(node);
  const fields = { ...node, x, y, width, height };
  const parts = [
    make("h2", "", label(node)),
    copyButton("Copy id", () => node.id),
    copyButton("Copy path", () => node.path),
    copyButton("Copy link", () => new URL(`#${node.path}${state ? `?state=${state.id}` : ""}`, location).href),
    table(node, [["class", node.class], ["drawn at", box ? `${rectText(box)}${isDrawn(node) ? "" : ", hidden"}` : "not built"],
      ...Object.entries(node.from).map(([field, from]) => [field, fields[field], from])]),
    make("h3", "", "Base chain"),
    table(node, node.chain.map((link) => [`layout ${link.layout}`, `${link.id}, Type ${link.raw_type}`])),
  ];
  for (const { id, name, media, properties, pass_to_children: passed } of node.states) {
    const mediaRows = media.map(({ kind, from, ...values }) => [
      `${kind} media`, Object.entries(values).map(([key, value]) => `${key} ${value}`).join(", "), from,
      make("div", "", ...(values.frames ?? [values.image]).map(sprite)),
    ]);
    parts.push(
      make("h3", "", `State: ${name}${passed ? " (passed to children)" : ""}`, stateButton(id)),
      table(node, [...mediaRows, ...properties.map((item) => [item.name ?? item.id, item.value, item.from])]),
    );
  }
  byId("details").replaceChildren(...parts);
}

// Keys and panes

const hasModifier = (event) => event.altKey || event.ctrlKey || event.metaKey;

// The row that lies `step` rows from the selection. During a search only matches count.
function rowAfter(step, wrap = false) {
  const rows = nodes.filter((node) => node === selected || (matches ? matches.has(node) : !node.row.hidden));
  const others = matches && !matches.has(selected) ? rows.filter((node) => node !== selected) : rows;
  if (Math.abs(step) === Infinity) return others.at(step < 0 ? 0 : -1) ?? selected;
  const index = rows.indexOf(selected) + step;
  return wrap ? rows.at(index % rows.length) : rows[Math.max(0, Math.min(index, rows.length - 1))];
}

function onTreeKey(event) {
  if (hasModifier(event)) return;
  const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity }[event.key];
  const canFold = selected.children.length && !matches;
  if (step) go(rowAfter(step), { replace: true });
  else if (event.key === "ArrowRight" && canFold && selected.folded) fold(selected, false);
  else if (event.key === "ArrowRight") go(selected.children.find((child) => !child.row.hidden) ?? selected, { replace: true });
  else if (event.key === "ArrowLeft" && canFold && !selected.folded) fold(selected, true);
  else if (event.key === "ArrowLeft") go(selected.parent ?? selected, { replace: true });
  else return;
  event.preventDefault();
}

function onSearchKey(event) {
  const step = { ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1 }[event.key];
  if (!step || hasModifier(event)) return;
  event.preventDefault();
  go(rowAfter(step, true), { replace: Boolean(matches?.has(selected)) });
}

function makeResizable(separator) {
  const panes = [separator.previousElementSibling, separator.nextElementSibling];
  const isStacked = () => getComputedStyle(separator.parentElement).flexDirection === "column";
  const resize = (change) => {
    // Flex shares out what is left after padding.
    const [first, second] = panes.map((pane) =>
      (isStacked() ? pane.offsetHeight : pane.offsetWidth) - 2 * parseFloat(getComputedStyle(pane).paddingTop));
    const weight = panes.reduce((sum, pane) => sum + Number(getComputedStyle(pane).flexGrow), 0);
    const share = Math.max(0.08, Math.min((first + change) / (first + second), 0.92));
    [panes[0].style.flexGrow, panes[1].style.flexGrow] = [weight * share, weight * (1 - share)];
    separator.ariaValueNow = Math.round(100 * share);
  };
  separator.onpointerdown = (event) => {
    event.preventDefault();
    separator.setPointerCapture(event.pointerId);
  };
  separator.onpointermove = (event) => {
    const { left, top } = separator.getBoundingClientRect();
    if (separator.hasPointerCapture(event.pointerId)) resize((isStacked() ? event.clientY - top : event.clientX - left) - 3);
  };
  separator.onkeydown = (event) => {
    const change = { ArrowLeft: -30, ArrowUp: -30, ArrowRight: 30, ArrowDown: 30 }[event.key];
    if (change && !hasModifier(event)) resize(change);
  };
}

function start() {
  for (const [index, layoutWindow] of layout.windows.entries()) {
    layoutWindow.nodes = [];
    addRow(layoutWindow.root, null, layoutWindow);
    byId("window").append(new Option(label(layoutWindow.root), index));
  }
  byId("window").onchange = (event) => go(layout.windows[event.target.value].root);
  byId("state").onchange = (event) => go(selected, { stateId: event.target.value });
  byId("zoom").onchange = byId("show-hidden").onchange = arrangePicture;
  byId("search").oninput = search;
  byId("search").onkeydown = onSearchKey;
  byId("tree").onkeydown = onTreeKey;
  byId("tree").onmouseleave = byId("stage").onmouseleave = () => hover(null);
  byId("stage").onmousemove = (event) => hover(nodeUnder(event));
  byId("stage").onclick = (event) => {
    go(nodeUnder(event) ?? selected.window.root);
    byId("tree").focus();
  };
  document.onkeydown = (event) => {
    if (event.key !== "/" || hasModifier(event) || event.target === byId("search")) return;
    event.preventDefault();
    byId("search").focus();
    byId("search").select();
  };
  document.querySelectorAll("[role=separator]").forEach(makeResizable);
  addEventListener("popstate", followUrl);
  followUrl();
  new ResizeObserver(arrangePicture).observe(byId("view"), { box: "border-box" });
}

document.title = label(layout);
byId("title").append(...linked(label(layout)));
byId("problems").append(...layout.problems.map((problem) => make("li", "", problem)));
if (layout.windows.length) start();
else byId("details").append("This layout has no elements.");
