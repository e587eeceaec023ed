// @ts-check
"use strict";

/**
 * @typedef {{name: string, pass: boolean, updated: boolean, reasons: string[], notes: string[], summary: string,
 *            file: string, views: string[]}} ReportedImage
 * @typedef {{name: string, status: string, reasons: string[], explanation: string[], images: ReportedImage[],
 *            seconds: number, driver: string, flicker?: number, accept: string, command_line: string,
 *            output: string, errors: string}} ReportedCase
 * @typedef {{pass: boolean, summary: string, suite: string, variants: string[], reasons: string[], accept: string,
 *            orphans: string[], pruned: boolean, cases: ReportedCase[]}} Run
 * @typedef {{of: ReportedCase, image?: ReportedImage, status: string, words: string, row: HTMLElement}} Entry
 */

/** @type {Run} */ // @ts-ignore cases.js defines it.
const run = RUN;
const STATUSES = ["fail", "flaky", "updated", "expected-failure", "skipped", "pass"];
const CHANGED = "changed";
const ALL = "all";

const search = /** @type {HTMLInputElement} */ (byId("search"));
const shownStatus = /** @type {HTMLSelectElement} */ (byId("show"));
const entries = run.cases.flatMap(entriesOf).sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
/** @type {Entry[]} */
let listed = [];
/** @type {Entry | undefined} */
let current;
let addressTimer = 0;
const viewer = new Viewer(() => {
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(writeAddress, 100);
});

/**
 * One for each image, and one for what the case itself has to say if no image would show it.
 * @param {ReportedCase} of
 * @returns {Entry[]}
 */
function entriesOf(of) {
  const changed = (/** @type {ReportedImage} */ image) => image.updated || !image.pass;
  const needsOwn = of.images.length === 0 || (of.status !== "pass" && !of.images.some(changed));
  return [...(needsOwn ? [undefined] : []), ...of.images].map((image) => {
    const status = !image ? of.status : image.updated ? "updated" : changed(image) ? of.status : "pass";
    const row = textElement("li", of.name, status);
    row.append(textElement("span", [status, image?.name].filter(Boolean).join(" · "), "detail"));
    const words = [of.name, image?.name, ...(image?.reasons ?? of.explanation)].join(" ").toLowerCase();
    /** @type {Entry} */
    const entry = { of, image, status, words, row };
    row.onclick = () => {
      byId("app").classList.remove("listing");
      select(entry);
    };
    return entry;
  });
}

/**
 * @param {Entry} entry
 * @param {string} choice
 */
function isShown(entry, choice) {
  return choice === CHANGED ? STATUSES.indexOf(entry.status) < 3 : choice === ALL || choice === entry.status;
}

function fillList() {
  const words = search.value.toLowerCase().split(/\s+/);
  listed = entries.filter((e) => isShown(e, shownStatus.value) && words.every((word) => e.words.includes(word)));
  const rows = document.createDocumentFragment();
  listed.forEach((entry) => rows.append(entry.row));
  byId("list").replaceChildren(rows);
}

/**
 * @param {Element} list
 * @param {string[]} lines
 */
function fillLines(list, lines) {
  list.replaceChildren(...lines.map((line) => textElement("li", line)));
}

/**
 * @param {string} id
 * @param {string} command
 */
function showCommand(id, command) {
  const button = /** @type {HTMLElement} */ (byId(id).querySelector("button"));
  byId(id).hidden = !command;
  byId(id).querySelector("code")?.replaceChildren(command);
  button.hidden = !navigator.clipboard;
  button.onclick = () => navigator.clipboard.writeText(command);
}

/** @param {Entry | undefined} entry */
function describe(entry) {
  const { of, image } = entry ?? {};
  const index = entry ? listed.indexOf(entry) : -1;
  Object.assign(byId("status"), { textContent: entry?.status, className: entry?.status });
  byId("case").textContent = of?.name ?? "Nothing matches";
  byId("image").textContent = image?.name ?? "";
  image?.file ? byId("image").setAttribute("href", image.file) : byId("image").removeAttribute("href");
  byId("position").textContent = `${index + 1} of ${listed.length}`;
  byId("previous").toggleAttribute("disabled", index <= 0);
  byId("next").toggleAttribute("disabled", index >= listed.length - 1);
  showCommand("accept", of?.accept ?? "");
  fillLines(byId("reasons"), of && image ? [...of.reasons, ...image.reasons] : of?.explanation ?? []);
  fillLines(byId("notes"), image?.notes ?? []);
  const flicker = of?.flicker && `flicker ${of.flicker.toFixed(5)}`;
  const time = of?.seconds && `${of.seconds.toFixed(1)} s`;
  byId("figures").textContent = [image?.summary, flicker, time, of?.driver].filter(Boolean).join(" · ");
  Object.assign(byId("log"), { hidden: !of?.command_line, open: !image });
  byId("log").querySelector("pre")?.replaceChildren(`$ ${of?.command_line}\n${of?.output}${of?.errors}`);
}

/**
 * A page opened from disk cannot fetch, so each image's samples come as a script.
 * @param {string[]} views
 */
async function loadContent(views) {
  if (views.length === 0) {
    return { message: "There is no picture." };
  }
  if (!views[0].endsWith(".js")) {
    const thumbnail = Object.assign(new Image(), { src: views[0] });
    await thumbnail.decode();
    return { thumbnail, message: "It passed, so only a thumbnail of its golden is kept." };
  }
  const script = document.createElement("script");
  /** @type {ViewData} */
  const data = await new Promise((receive, onerror) =>
    document.head.append(Object.assign(script, { src: views[0], receive, onerror })),
  );
  script.remove();
  const loaded = Object.entries(data.layers).map(async ([role, layer]) => [role, await Layer.load(layer)]);
  return { ...data, layers: Object.fromEntries(await Promise.all(loaded)) };
}

/**
 * The picture is cleared at once, so that it never stands under another case's name or command.
 * @param {Entry | undefined} entry
 * @param {boolean} keepFraming
 */
async function select(entry, keepFraming = entry?.of === current?.of) {
  const same = entry !== undefined && entry === current;
  current?.row.removeAttribute("aria-current");
  current = entry;
  entry?.row.setAttribute("aria-current", "true");
  entry?.row.scrollIntoView({ block: "nearest" });
  describe(entry);
  if (same) {
    return;
  }
  if (!keepFraming) {
    viewer.framing = viewer.pixel = undefined;
  }
  viewer.show({ message: entry ? "Loading…" : "" });
  const content = await loadContent(entry?.image?.views ?? []).catch(() => ({
    message: "Its files are missing; keep the report's folder whole.",
  }));
  if (entry && entry === current) {
    viewer.show(content);
  }
}

/** @param {number} by */
function step(by) {
  select((current && listed[listed.indexOf(current) + by]) ?? current);
}

function writeAddress() {
  const { framing, pixel } = viewer;
  const state = {
    case: current?.of.name,
    image: current?.image?.name,
    show: shownStatus.value,
    q: search.value,
    mode: viewer.mode,
    channel: viewer.channel === COLOUR ? "" : viewer.channel,
    ev: viewer.exposure.valueAsNumber,
    view: framing && [framing.zoom, framing.x, framing.y].map((value) => Number(value.toFixed(3))).join("_"),
    wipe: viewer.mode === "wipe" && viewer.wipe.toFixed(3),
    pixel: pixel && `${pixel.x}_${pixel.y}`,
  };
  const given = Object.entries(state).flatMap(([key, value]) => (value ? [[key, String(value)]] : []));
  history.replaceState(null, "", `#${new URLSearchParams(given)}`);
}

function readAddress() {
  const state = new URLSearchParams(location.hash.slice(1));
  const numbers = (/** @type {string} */ key) => (state.get(key) ?? "x").split("_").map(Number).filter(Number.isFinite);
  const ofCase = entries.filter((entry) => entry.of.name === state.get("case"));
  const wanted = ofCase.find((entry) => (entry.image?.name ?? null) === state.get("image")) ?? ofCase[0];
  search.value = state.get("q") ?? "";
  shownStatus.value = state.get("show") ?? "";
  shownStatus.selectedIndex = Math.max(shownStatus.selectedIndex, 0);
  fillList();
  if (wanted && !listed.includes(wanted)) {
    search.value = "";
    shownStatus.value = ALL;
    fillList();
  }
  const [[zoom, x, y], [column, row]] = [numbers("view"), numbers("pixel")];
  viewer.mode = state.get("mode") ?? "result";
  viewer.channel = state.get("channel") ?? COLOUR;
  viewer.exposure.valueAsNumber = numbers("ev")[0] ?? 0;
  viewer.wipe = numbers("wipe")[0] ?? 0.5;
  viewer.framing = zoom > 0 && y !== undefined ? { zoom, x, y } : undefined;
  viewer.pixel = row !== undefined ? { x: column, y: row } : undefined;
  current?.row.removeAttribute("aria-current");
  current = undefined;
  select(wanted ?? listed[0], true);
}

/** @param {KeyboardEvent} event */
function followKey(event) {
  const key = event.key.toLowerCase();
  if (event.target === search) {
    if (key === "escape" || key === "enter") {
      event.preventDefault();
      search.blur();
    }
  } else if (event.metaKey || (event.ctrlKey && !event.altKey)) {
    return;
  } else if (key === "j" || key === "k") {
    step(key === "j" ? 1 : -1);
  } else if (key === "/") {
    event.preventDefault();
    byId("app").classList.add("listing");
    search.select();
    search.focus();
  } else if (viewer.press(key)) {
    event.preventDefault();
  }
}

Object.assign(byId("summary"), { textContent: run.summary, className: run.pass ? "pass" : "fail" });
byId("suite").textContent = run.suite + (run.variants.length > 0 ? `, variant ${run.variants.join(", ")}` : "");
fillLines(byId("run-reasons"), run.reasons);
showCommand("accept-all", run.accept);
byId("orphans").hidden = run.orphans.length === 0;
byId("orphans").children[0].textContent = run.pruned ? "Orphans removed" : "Orphans, which --prune removes";
fillLines(byId("orphans").children[1], run.orphans);
for (const choice of [CHANGED, ALL, ...STATUSES]) {
  const count = entries.filter((entry) => isShown(entry, choice)).length;
  if (count > 0 || choice === ALL) {
    shownStatus.add(new Option(`${choice} (${count})`, choice));
  }
}
search.oninput = shownStatus.onchange = () => {
  fillList();
  shownStatus.blur();
  select(current && listed.includes(current) ? current : listed[0]);
  viewer.draw();
};
byId("previous").onclick = () => step(-1);
byId("next").onclick = () => step(1);
byId("open-list").onclick = () => {
  byId("app").classList.add("listing");
  current?.row.scrollIntoView({ block: "center" });
};
document.addEventListener("keydown", followKey);
addEventListener("hashchange", readAddress);
followGestures(viewer);
byId("plain").remove();
byId("app").hidden = false;
readAddress();
