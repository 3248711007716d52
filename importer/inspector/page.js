// Everything from the dats reaches the page through textContent or Node.append, so it is never read as markup.
"use strict";
const layout = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
let current, nodes, selected, hovered;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

const label = (node) => `${node.id} ${node.name ?? ""}`.trim();
const rectText = ([x, y, width, height]) => `${x},${y} ${width}×${height}`;
const zoom = () => Number(byId("zoom").value);
const ancestors = (node) => (node.parent ? [node.parent, ...ancestors(node.parent)] : []);

function showWindow(index) {
  current = layout.windows[index];
  nodes = [];
  byId("tree").replaceChildren();
  addRow(current.root, null, 0);
  const room = byId("view").clientWidth - 28;
  byId("zoom").value = [2, 1].find((factor) => current.size[0] * factor <= room) ?? 0.5;
  hover(null);
  select(current.root);
  filter();
  drawPicture();
}

function addRow(node, parent, depth) {
  node.parent = parent;
  node.text ??= JSON.stringify([node.id, node.name, node.class, node.states]).toLowerCase();
  node.twisty = make("span", "twisty");
  node.row = make("div", node.visible ? "row" : "row unseen", node.twisty, make("span", "id", node.id),
    make("span", "name", node.name ?? ""), make("span", "class", node.class), make("span", "rect", rectText(node.rect)));
  node.row.style.paddingLeft = `${6 + 14 * depth}px`;
  node.row.setAttribute("role", "treeitem");
  node.row.onmouseenter = () => hover(node);
  node.row.onclick = () => select(node);
  node.twisty.onclick = () => fold(node, !node.folded);
  byId("tree").append(node.row);
  nodes.push(node);
  node.children.forEach((child) => addRow(child, node, depth + 1));
}

function fold(node, folded) {
  node.folded = folded;
  filter();
}

function filter() {
  const query = byId("search").value.trim().toLowerCase();
  const wanted = JSON.stringify(query).slice(1, -1);
  const kept = new Set(query ? nodes.filter((node) => node.text.includes(wanted)).flatMap((n) => [n, ...ancestors(n)]) : []);
  for (const node of nodes) {
    node.row.hidden = query ? !kept.has(node) : Boolean(node.parent && (node.parent.folded || node.parent.row.hidden));
    node.twisty.textContent = node.children.length ? (node.folded && !query ? "▸" : "▾") : "";
  }
}

function drawPicture() {
  const picture = byId("picture");
  picture.src = layout.images[byId("show-hidden").checked ? current.with_hidden : current.picture];
  [picture.width, picture.height] = current.size.map((length) => length * zoom());
  outline("selected-box", selected);
  outline("hovered-box", hovered);
}

function outline(boxId, node) {
  const box = byId(boxId);
  box.hidden = !node?.box;
  if (box.hidden) return;
  const [left, top, width, height] = node.box.map((value) => `${value * zoom()}px`);
  Object.assign(box.style, { left, top, width, height });
}

function hover(node) {
  hovered?.row.classList.remove("hovered");
  hovered = node;
  node?.row.classList.add("hovered");
  byId("hovered").textContent = node ? `${label(node)}  ${node.class}` : "";
  outline("hovered-box", node);
}

function select(node) {
  selected?.row.removeAttribute("aria-selected");
  selected = node;
  node.row.setAttribute("aria-selected", "true");
  if (node.row.hidden) {
    byId("search").value = "";
    ancestors(node).forEach((ancestor) => (ancestor.folded = false));
    filter();
  }
  node.row.scrollIntoView({ block: "nearest", inline: "start" });
  outline("selected-box", node);
  showDetails(node);
}

// Front to back, and inside a parent only, as the game hit-tests.
function nodeAt(node, x, y) {
  if (!node.box || !(node.visible || byId("show-hidden").checked)) return null;
  const [left, top, width, height] = node.box;
  if (x < left || y < top || x >= left + width || y >= top + height) return null;
  return node.children.reduceRight((found, child) => found ?? nodeAt(child, x, y), null) ?? node;
}

function nodeUnder(event) {
  const { left, top } = byId("picture").getBoundingClientRect();
  return nodeAt(current.root, (event.clientX - left) / zoom(), (event.clientY - top) / zoom());
}

function table(node, rows) {
  const own = `${node.chain[0].layout}/${node.id}`;
  return make("table", "", ...rows.map(([name, value, from, ...extras]) => {
    const source = from === undefined || from === own ? "" : make("span", "from", from ? `from ${from}` : "not stored");
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return make("tr", "", make("td", "", name), make("td", "", text, source, ...extras));
  }));
}

function sprite(id) {
  if (!(id in layout.sprites)) return "";
  if (layout.sprites[id] === null) return make("figure", "from", `${id} is missing`);
  const image = make("img");
  image.src = layout.images[layout.sprites[id]];
  image.alt = id;
  return make("figure", "", image);
}

function showDetails(node) {
  const [x, y, width, height] = node.rect;
  const fields = { ...node, x, y, width, height };
  const parts = [
    make("h2", "", label(node)),
    table(node, [["class", node.class], ["drawn at", node.box ? rectText(node.box) : "not built"],
      ...Object.entries(node.from).map(([field, from]) => [field, fields[field], from])]),
    make("h3", "", "Base chain"),
    table(node, node.chain.map((link) => [`layout ${link.layout}`, `${link.id}, Type ${link.raw_type}`])),
  ];
  for (const state of node.states) {
    const media = state.media.map(({ kind, from, ...values }) => [
      `${kind} media`, Object.entries(values).map(([key, value]) => `${key} ${value}`).join(", "), from,
      make("div", "", ...(values.frames ?? [values.image]).map(sprite)),
    ]);
    parts.push(
      make("h3", "", `State: ${state.name}${state.pass_to_children ? " (passed to children)" : ""}`),
      table(node, [...media, ...state.properties.map((item) => [item.name ?? item.id, item.value, item.from])]),
    );
  }
  byId("details").replaceChildren(...parts);
}

function onTreeKey(event) {
  const shown = nodes.filter((node) => !node.row.hidden);
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (step) select(shown[shown.indexOf(selected) + step] ?? selected);
  else if (event.key === "ArrowRight") fold(selected, false);
  else if (event.key !== "ArrowLeft") return;
  else if (selected.children.length && !selected.folded) fold(selected, true);
  else select(selected.parent ?? selected);
  event.preventDefault();
}

document.title = byId("title").textContent = label(layout);
byId("problems").append(...layout.problems.map((problem) => make("li", "", problem)));
byId("window").append(...layout.windows.map((each, index) => new Option(label(each.root), index)));
byId("window").onchange = (event) => showWindow(event.target.value);
byId("zoom").onchange = byId("show-hidden").onchange = drawPicture;
byId("search").oninput = filter;
byId("tree").onkeydown = onTreeKey;
byId("tree").onmouseleave = byId("stage").onmouseleave = () => hover(null);
byId("stage").onmousemove = (event) => hover(nodeUnder(event));
byId("stage").onclick = (event) => select(nodeUnder(event) ?? current.root);
showWindow(0);
