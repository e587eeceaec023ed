// @ts-check
"use strict";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, side: number}} Region */
/** @typedef {{gain: number, layers: Record<string, LayerData>, worst?: Region}} ViewData */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Shows a golden, a result and their differences in one place, so that the eye can catch what moves. */
class Viewer {
  /** @param {() => void} onChange Told of every change of the view. */
  constructor(onChange) {
    this.onChange = onChange;
    this.canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#stage canvas"));
    this.exposure = /** @type {HTMLInputElement} */ (byId("exposure"));
    this.channelChoice = /** @type {HTMLSelectElement} */ (byId("channel"));
    /** @type {Record<string, Layer>} */
    this.layers = {};
    /** @type {Map<string, {canvas: HTMLCanvasElement | HTMLImageElement, label: string}>} */
    this.painted = new Map();
    /** @type {Region | undefined} */
    this.worst = undefined;
    /** @type {HTMLImageElement | undefined} All that is kept of an image that passed. */
    this.thumbnail = undefined;
    this.message = "";
    this.baseGain = 1;
    /** The reader's choices, which outlast an image that cannot show them. */
    this.mode = "result";
    this.channel = COLOUR;
    /** @type {{zoom: number, x: number, y: number} | undefined} The image's point at the middle; none to fit. */
    this.framing = undefined;
    /** As a share of the stage's width. */
    this.wipe = 0.5;
    /** @type {Point | undefined} The one in the readout. */
    this.pixel = undefined;

    for (const button of byId("tools").querySelectorAll("button")) {
      button.onclick = () => this.press(button.dataset.key ?? "");
    }
    this.exposure.oninput = () => this.repaint();
    this.channelChoice.onchange = () => {
      this.channel = this.channelChoice.value;
      this.channelChoice.blur();
      this.repaint();
    };
    new ResizeObserver(() => this.draw()).observe(this.canvas);
  }

  /**
   * @param {{layers?: Record<string, Layer>, gain?: number, worst?: Region, thumbnail?: HTMLImageElement,
   *          message?: string}} content
   */
  show({ layers = {}, gain = 1, worst, thumbnail, message = "" }) {
    Object.assign(this, { layers, baseGain: gain, worst, thumbnail, message });
    const { golden, result } = layers;
    const names = [golden, result].flatMap((layer) => [...(layer?.channels.keys() ?? [])]);
    const hasColour = (golden ?? result)?.planes(COLOUR).length > 0;
    const choices = [...(hasColour ? [COLOUR] : []), ...new Set(names)];
    this.channelChoice.replaceChildren(...choices.map((name) => new Option(name)));
    this.channelChoice.value = choices.includes(this.channel) ? this.channel : choices[0];
    this.repaint();
  }

  /** @param {string} mode */
  canShow(mode) {
    const { golden, result, heat } = this.layers;
    const has = (/** @type {Layer | undefined} */ layer) => Boolean(layer?.planes(this.channelChoice.value).length);
    const both = has(golden) && has(result);
    /** @type {Record<string, unknown>} */
    const modes = { golden: has(golden), result: has(result), heat, wipe: both, difference: both && heat };
    return Boolean(modes[mode]);
  }

  shownMode() {
    return [this.mode, "result", "golden"].find((mode) => this.canShow(mode));
  }

  /**
   * @param {string} key
   * @returns {(() => unknown) | false | undefined} Nothing if the key does not apply to these images.
   */
  action(key) {
    const worst = this.worst;
    const choose = (/** @type {string} */ mode) => this.canShow(mode) && (() => (this.mode = mode));
    const expose = (/** @type {number} */ steps) => () => {
      this.exposure.valueAsNumber += steps;
      this.painted.clear();
    };
    /** @type {Record<string, (() => unknown) | false | undefined>} */
    const actions = {
      1: choose("golden"),
      2: choose("result"),
      3: choose("heat"),
      4: choose("wipe"),
      5: choose("difference"),
      f: this.canShow("wipe") && choose(this.mode === "golden" ? "result" : "golden"),
      "+": () => this.zoomBy(2),
      "=": () => this.zoomBy(2),
      "-": () => this.zoomBy(0.5),
      0: () => (this.framing = undefined),
      r: worst && (() => this.frameRegion(worst)),
      "[": expose(-1),
      "]": expose(1),
    };
    return this.shownMode() !== undefined && actions[key];
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether it did anything.
   */
  press(key) {
    const action = this.action(key);
    if (action) {
      action();
      this.draw();
    }
    return Boolean(action);
  }

  /** Enlargement to fit is by whole numbers, which keeps pixels square. */
  view() {
    const pictures = this.thumbnail ? [this.thumbnail] : Object.values(this.layers);
    const width = Math.max(1, ...pictures.map((picture) => picture.width));
    const height = Math.max(1, ...pictures.map((picture) => picture.height));
    const zoom = Math.min(this.canvas.clientWidth / width, this.canvas.clientHeight / height);
    const fitted = { zoom: zoom >= 1 ? Math.floor(zoom) : zoom || 1, x: width / 2, y: height / 2 };
    return this.thumbnail ? fitted : this.framing ?? fitted;
  }

  /** @param {Region} region */
  frameRegion({ x, y, side }) {
    const zoom = Math.min(16, Math.min(this.canvas.clientWidth, this.canvas.clientHeight) / side);
    this.framing = { zoom, x: x + side / 2, y: y + side / 2 };
  }

  /**
   * @param {number} factor
   * @param {Point} fixed The point of the image that stays where it is.
   */
  zoomBy(factor, fixed = this.view()) {
    const view = this.view();
    const zoom = Math.min(Math.max(view.zoom * factor, 1 / 64), 128);
    const shrink = view.zoom / zoom;
    this.framing = { zoom, x: fixed.x + (view.x - fixed.x) * shrink, y: fixed.y + (view.y - fixed.y) * shrink };
  }

  /** @param {Point} step In the screen's pixels. */
  panBy(step) {
    const { zoom, x, y } = this.view();
    this.framing = { zoom, x: x - step.x / zoom, y: y - step.y / zoom };
  }

  /** Where the image's top left corner is on the stage. */
  corner() {
    const { zoom, x, y } = this.view();
    return {
      x: Math.round(this.canvas.clientWidth / 2 - x * zoom),
      y: Math.round(this.canvas.clientHeight / 2 - y * zoom),
    };
  }

  /** @param {Point} onStage */
  pointInImage(onStage) {
    const [corner, { zoom }] = [this.corner(), this.view()];
    return { x: (onStage.x - corner.x) / zoom, y: (onStage.y - corner.y) / zoom };
  }

  /** @param {Point} onStage */
  read(onStage) {
    const { x, y } = this.pointInImage(onStage);
    this.pixel = { x: Math.floor(x), y: Math.floor(y) };
  }

  /** @param {string} mode Any but the wipe. */
  paint(mode) {
    const { golden, result } = this.layers;
    const channel = this.channelChoice.value;
    const gain = 2 ** this.exposure.valueAsNumber;
    if (mode === "heat") {
      return { canvas: this.layers.heat.paintColour(1), label: "heat map" };
    }
    if (mode === "difference") {
      const { canvas, largest } = golden.paintDifference(result, channel, gain);
      return { canvas, label: `difference: black is none, and the largest is ${largest}` };
    }
    if (channel === COLOUR) {
      const layer = this.layers[mode];
      return { canvas: layer.paintColour(gain * (layer.linear ? this.baseGain : 1)), label: mode };
    }
    const range = (this.canShow("golden") ? golden : result).range(channel);
    const label = `${mode}: ${channel} from ${range.map((end) => Number(end.toPrecision(3))).join(" to ")}`;
    return { canvas: this.layers[mode].paintChannel(channel, range, gain), label };
  }

  repaint() {
    this.painted.clear();
    this.draw();
  }

  draw() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    Object.assign(this.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    const [corner, { zoom }, mode] = [this.corner(), this.view(), this.shownMode()];
    context.scale(devicePixelRatio, devicePixelRatio);
    context.imageSmoothingEnabled = zoom < 1;
    const place = (/** @type {HTMLCanvasElement | HTMLImageElement} */ picture) =>
      context.drawImage(picture, corner.x, corner.y, picture.width * zoom, picture.height * zoom);
    const drawMode = (/** @type {string} */ which) => {
      const painted = this.painted.get(which) ?? this.paint(which);
      this.painted.set(which, painted);
      place(painted.canvas);
      return painted.label;
    };
    const outline = (/** @type {Region} */ { x, y, side }, /** @type {string} */ colour) => {
      context.strokeStyle = colour;
      context.strokeRect(corner.x + x * zoom - 1.5, corner.y + y * zoom - 1.5, side * zoom + 3, side * zoom + 3);
    };

    let labels = [this.message, ""];
    if (this.thumbnail) {
      place(this.thumbnail);
    } else if (mode === "wipe") {
      const edge = Math.round(this.wipe * width);
      const right = drawMode("result");
      context.save();
      context.rect(0, 0, edge, height);
      context.clip();
      context.clearRect(0, 0, edge, height);
      labels = [drawMode("golden"), right];
      context.restore();
      context.fillStyle = "#fff";
      context.fillRect(edge - 1, 0, 2, height);
      context.fillRect(edge - 5, height / 2 - 18, 10, 36);
    } else if (mode) {
      labels = [drawMode(mode), ""];
    }
    if (this.worst && mode === "heat") {
      outline(this.worst, "#4de1ff");
    }
    if (this.pixel && mode && zoom >= 4) {
      outline({ ...this.pixel, side: 1 }, "#fff");
    }
    [byId("left").textContent, byId("right").textContent] = labels;
    this.showState();
  }

  showState() {
    const mode = this.shownMode();
    const linear = Object.values(this.layers).some((layer) => layer.linear);
    const ev = Math.log2(linear ? this.baseGain : 1) + this.exposure.valueAsNumber;
    byId("zoom").textContent = `${Math.round(100 * this.view().zoom)}%`;
    byId("ev").textContent = `${ev >= 0 ? "+" : ""}${ev.toFixed(1)}`;
    this.channelChoice.hidden = !mode;
    for (const button of byId("tools").querySelectorAll("button")) {
      button.disabled = !this.action(button.dataset.key ?? "");
      button.ariaPressed = button.dataset.mode ? String(button.dataset.mode === mode) : null;
    }
    // A finger scrolls the page, until the picture has been zoomed.
    this.canvas.style.touchAction = this.framing && mode ? "none" : "pan-y";
    const hint = mode ? "Point at a pixel, or tap it, for its values. Drag to pan; the wheel or a pinch zooms." : "";
    byId("readout").replaceChildren(mode && this.pixel ? readoutTable(this.layers, this.pixel) : hint);
    this.onChange();
  }
}
