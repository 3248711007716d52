// What every page has: sections that load later, pictures that say why they are absent, and keys.
// The only markup that is inserted is the server's own, in which all text has been escaped.

function errorNote(text) {
  return Object.assign(document.createElement("p"), { className: "error", textContent: text });
}

// A browser may keep a page that was left, and its requests with it. The server stops searching only when they end.
let leaving = new AbortController();
addEventListener("pagehide", () => {
  leaving.abort();
  leaving = new AbortController();
});
addEventListener("pageshow", ({ persisted }) => persisted && document.querySelectorAll("a[aria-busy]").forEach((link) => {
  link.ariaBusy = null;
  load(link);
}));

// Replaces a link with the section that it leads to.
async function load(link) {
  if (link.ariaBusy) return;
  const { signal } = leaving;
  Object.assign(link, { ariaBusy: true, textContent: "Loading…" });
  const response = await fetch(link.href, { signal }).catch(() => null);
  const text = (await response?.text().catch(() => null)) ?? "acdream browse is no longer running.";
  if (signal.aborted) return;
  if (!response?.ok) return link.replaceWith(errorNote(text));
  const section = Object.assign(document.createElement("template"), { innerHTML: text }).content;
  const next = link === document.activeElement && section.querySelector("a, summary");
  link.replaceWith(section);
  if (next) next.focus({ preventScroll: true });
}

// Searching for what uses a record may take seconds, so it starts only when its heading is near the screen.
const nearScreen = new IntersectionObserver((entries) => {
  entries.filter((entry) => entry.isIntersecting).forEach((entry) => load(entry.target));
}, { rootMargin: "600px" });
document.querySelectorAll("section > .later").forEach((link) => nearScreen.observe(link));

addEventListener("toggle", ({ target }) => {
  const link = target.open && target.querySelector(":scope > .later");
  if (link) load(link);
}, true);

addEventListener("click", async (event) => {
  const { target } = event;
  if (target.matches("a.more") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    load(target);
  } else if (target.dataset.copy && target.textContent !== "Copied") {
    const caption = target.textContent;
    await navigator.clipboard.writeText(target.dataset.copy);
    target.textContent = "Copied";
    setTimeout(() => (target.textContent = caption), 1200);
  }
});

async function settle(image) {
  const { naturalWidth: width, naturalHeight: height } = image, figure = image.closest(".picture");
  if (!figure) return width ? image.classList.toggle("tiny", Math.max(width, height) <= 48) : image.replaceWith("no picture");
  if (!width) return figure.replaceWith(errorNote(await (await fetch(image.src)).text()));
  const factor = Math.max(1, Math.min(8, Math.floor(320 / Math.max(width, height))));
  Object.assign(image, { width: width * factor, className: factor > 1 ? "enlarged" : "" });
  figure.querySelector("figcaption").textContent = `${image.alt}, ${width}×${height}${factor > 1 ? `, shown at ${factor}×` : ""}`;
}
for (const type of ["load", "error"]) {
  document.addEventListener(type, ({ target }) => target.matches?.("img[src]") && settle(target), true);
}
[...document.images].filter((image) => image.complete && image.currentSrc).forEach(settle);

addEventListener("keydown", (event) => {
  if (event.metaKey || event.altKey !== event.ctrlKey) return;  // Both are down with AltGr, which types brackets.
  const search = document.getElementById("search"), step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const results = [...document.querySelectorAll(".results :is(.result, .button, .tile, .link, .message > summary)")];
  const isTyping = event.target.matches("input, select");
  if (step && results.length && (event.target === search || !isTyping)) {
    (results[results.indexOf(event.target) + step] ?? (step < 0 ? search : event.target)).focus();
  } else if (event.key === "Escape" && event.target === search) search.blur();
  else if (isTyping) return;
  else if (event.key === "/") {
    search.focus();
    search.select();
  } else if (event.key === "[" || event.key === "]") document.querySelector(`a[rel=${event.key === "[" ? "prev" : "next"}]`)?.click();
  else return;
  event.preventDefault();
});
