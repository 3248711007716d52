// The 3D view. The server makes a glTF for each choice of motion and clothing, and the page's URL keeps that choice.
const root = document.getElementById("viewer"), { dataset } = root;
const stage = root.querySelector(".stage"), form = root.querySelector("form"), status = root.querySelector("[role=status]");
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const viewer = make("model-viewer"), opened = new URLSearchParams(location.search);
let wardrobe = {}, lastLoad = 0;

function say(text, isError = false) {
  Object.assign(status, { textContent: text, className: isError ? "error" : "note" });
}

async function get(address, query = []) {
  const url = new URL(address, location);
  query.forEach((pair) => url.searchParams.append(...pair));
  const response = await fetch(url);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

// The choices in the form, as URL arguments.
function choices() {
  const garments = [...form.querySelectorAll(".garment")].map((row) => ["wear", [...row.querySelectorAll("select, input")].map((each) => each.value).join(":")]);
  return [["motion", form.motion?.value], ["table", form.table?.value.trim()], ...garments].filter(([, value]) => value);
}

async function loadModel(query) {
  const load = ++lastLoad;
  say("Loading…");
  try {
    const response = await get(dataset.model, query), model = await response.blob();
    await customElements.whenDefined("model-viewer");
    if (load !== lastLoad) return;
    URL.revokeObjectURL(viewer.src);
    viewer.src = URL.createObjectURL(model);
    form.querySelector("[download]").href = response.url;
    stage.hidden = false;
    const missing = response.headers.get("Missing-Records");
    say(missing ? `Drawn without these absent or damaged records: ${missing}` : "");
  } catch (error) {
    if (load !== lastLoad) return;
    stage.hidden = !viewer.src;
    say(error.message, true);
  }
}

async function listMotions(chosen) {
  const names = await (await get(dataset.motions, [["table", form.table.value.trim()]])).json();
  if (chosen && !names.includes(chosen)) names.unshift(chosen);
  form.motion.replaceChildren(new Option("At rest", ""), ...names.map((name) => new Option(name)));
  form.motion.value = chosen;
}

function addGarment(text) {
  const [table, template, shade] = text.split(":"), row = make("div", { className: "garment" });
  const tables = make("select", { ariaLabel: "ClothingTable" }), templates = make("select", { ariaLabel: "Palette template" });
  const link = make("a", { textContent: "Open" });
  tables.append(...[...new Set([...Object.keys(wardrobe), table])].map((id) => new Option(id)));
  tables.value = table;
  tables.onchange = () => {
    const options = (wardrobe[tables.value] ?? []).map(([number, name]) => new Option(`${number} ${name}`, number));
    templates.replaceChildren(...options, new Option("Undyed", ""));
    link.href = `/record/${encodeURIComponent(tables.value)}`;
  };
  tables.onchange();
  if (template !== undefined) templates.value = template;
  const remove = make("button", { type: "button", textContent: "Remove", onclick: () => (row.remove(), onChange()) });
  row.append(tables, templates, make("input", { type: "range", max: 1, step: 0.05, value: shade || 0, ariaLabel: "Shade", title: "Shade" }), remove, link);
  form.querySelector(".garments").append(row);
}

async function onChange(event) {
  if (event?.target === form.turn) return viewer.toggleAttribute("auto-rotate", form.turn.checked);
  if (event && event.target === form.table) await listMotions("").catch(() => {});  // Loading the model reports a bad id.
  history.replaceState(null, "", `?${new URLSearchParams(choices())}`);
  loadModel(choices());
}

async function start() {
  const garments = opened.getAll("wear");
  const motion = opened.get("motion") ?? "", table = opened.get("table") ?? dataset.table;
  form.turn.checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const attributes = { "camera-controls": "", autoplay: "", "auto-rotate-delay": 0, "interaction-prompt": "none", loading: "eager",
    "touch-action": "pan-y", "min-camera-orbit": "auto auto 5%", "camera-orbit": dataset.kind === "place" ? "25deg 50deg 90%" : "25deg 70deg auto", alt: "The 3D model" };
  Object.entries(attributes).forEach((pair) => viewer.setAttribute(...pair));
  viewer.toggleAttribute("auto-rotate", form.turn.checked);
  viewer.addEventListener("error", () => say("The browser could not show this model.", true));
  stage.append(viewer);
  // Or the library would compile a mesh decoder, which our models do not need and the security policy forbids.
  delete window.WebAssembly;
  import(dataset.library);
  loadModel([["motion", motion], ["table", table], ...garments.map((garment) => ["wear", garment])]);
  Object.assign(form, { hidden: false, onchange: onChange, onsubmit: (event) => event.preventDefault() });
  if (dataset.kind !== "figure") return;
  form.table.value = table;
  form.inert = true;  // A change before the lists have come would lose the choices in the URL.
  await listMotions(motion);
  wardrobe = await (await get(dataset.clothing)).json();
  // On a ClothingTable's own page the server puts it on unasked, in its first template.
  if (dataset.wear && !garments.some((garment) => garment.startsWith(dataset.wear))) addGarment(dataset.wear);
  garments.forEach((garment) => addGarment(`${garment}:`));
  form.add.hidden = !Object.keys(wardrobe).length;
  form.add.onclick = () => {
    const tables = Object.keys(wardrobe);
    addGarment(tables[form.querySelectorAll(".garment").length % tables.length]);
    onChange();
  };
}

if (make("canvas").getContext("webgl2")) start().catch((error) => say(error.message, true)).finally(() => (form.inert = false));
else {
  stage.append(make("img", { src: dataset.still, alt: "The model" }));
  say("This browser has no WebGL, so the model is a still picture.");
}
