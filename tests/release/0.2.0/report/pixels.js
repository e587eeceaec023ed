// @ts-check
"use strict";

/** @typedef {{name: string, bytes: number, data: string}} PackedChannel */
/**
 * @typedef {object} LayerData
 * @property {number} width
 * @property {number} height
 * @property {boolean} linear
 * @property {number} white The cd/m² of a value of 1, or 0.
 * @property {number[]} toScreen What red, green and blue each give on the screen.
 * @property {PackedChannel[]} channels
 */
/** @typedef {Uint8Array | Uint16Array | Float32Array} Samples */

const COLOUR = "colour";
const NOT_FINITE = [255, 0, 255];

/** sRGB codes of light from 0 to 1. */
const SRGB_CODES = Uint8Array.from({ length: 16385 }, (_, index) => {
  const light = index / 16384;
  return Math.round(255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055));
});

/**
 * Undoes packed_channel of report_views.cpp.
 * @param {PackedChannel} channel
 * @returns {Promise<Samples>}
 */
async function unpackChannel({ bytes, data }) {
  const text = atob(data);
  const stream = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  // @ts-ignore TypeScript 4 does not know DecompressionStream.
  const inflated = new Response(new Blob([stream]).stream().pipeThrough(new DecompressionStream("deflate")));
  const planes = new Uint8Array(await inflated.arrayBuffer());
  const whole = new Uint8Array(planes.length);
  const count = planes.length / bytes;
  for (let byte = 0; byte < bytes; byte++) {
    for (let pixel = 0, value = 0; pixel < count; pixel++) {
      whole[pixel * bytes + byte] = value = (value + planes[byte * count + pixel]) & 255;
    }
  }
  return bytes === 1 ? whole : bytes === 2 ? new Uint16Array(whole.buffer) : new Float32Array(whole.buffer);
}

/** @param {Samples} samples The stored value that means 1. */
function unitOf(samples) {
  return samples instanceof Float32Array ? 1 : 256 ** samples.BYTES_PER_ELEMENT - 1;
}

/**
 * @param {number} width
 * @param {number} height
 * @param {(pixel: number, rgb: number[]) => void} shade Fills in codes from 0 to 255.
 * @returns {HTMLCanvasElement}
 */
function paintedCanvas(width, height, shade) {
  const shown = new ImageData(width, height);
  const rgb = [0, 0, 0];
  for (let pixel = 0; pixel < width * height; pixel++) {
    shade(pixel, rgb);
    const codes = Number.isFinite(rgb[0] + rgb[1] + rgb[2]) ? rgb : NOT_FINITE;
    shown.data[4 * pixel] = codes[0];
    shown.data[4 * pixel + 1] = codes[1];
    shown.data[4 * pixel + 2] = codes[2];
    shown.data[4 * pixel + 3] = 255;
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(shown, 0, 0);
  return canvas;
}

/** One image of the viewer, with every channel as it is stored. */
class Layer {
  /** @param {LayerData} data */
  static async load(data) {
    const samples = await Promise.all(data.channels.map(unpackChannel));
    return new Layer(data, new Map(data.channels.map(({ name }, index) => [name, samples[index]])));
  }

  /**
   * @param {LayerData} data
   * @param {Map<string, Samples>} channels
   */
  constructor({ width, height, linear, white, toScreen }, channels) {
    this.width = width;
    this.height = height;
    this.linear = linear;
    this.white = white;
    this.toScreen = toScreen;
    this.channels = channels;
  }

  /**
   * Red, green and blue, or one channel three times. Empty if the image lacks it.
   * @param {string} channel
   * @returns {Samples[]}
   */
  planes(channel) {
    const names = channel !== COLOUR ? [channel, channel, channel] : [...(this.channels.has("G") ? "RGB" : "YYY")];
    return names.flatMap((name) => this.channels.get(name) ?? []);
  }

  /**
   * What black and white stand for when a channel is shown alone. A depth's sky would leave the rest black.
   * @param {string} channel
   */
  range(channel) {
    const [samples] = this.planes(channel);
    const step = 2 * Math.floor(samples.length / 20000) + 1;
    const some = Float32Array.from(samples.filter((value, i) => i % step === 0 && Math.abs(value) < 1e9)).sort();
    const [least, most] = [some[0], some[Math.floor(0.995 * (some.length - 1))]].map((end) => end / unitOf(samples));
    return channel !== "A" && most > least ? [least, most] : [0, Math.max(most || 0, 1)];
  }

  /**
   * Colour over a chequerboard, with NaN and infinity in magenta.
   * @param {number} gain
   */
  paintColour(gain) {
    const [red, green, blue] = this.planes(COLOUR);
    const alpha = this.channels.get("A");
    const unit = unitOf(red);
    const matrix = this.toScreen.map((weight) => (weight * (this.linear ? gain : gain ** (1 / 2.2))) / unit);
    return paintedCanvas(this.width, this.height, (pixel, rgb) => {
      const cover = alpha ? Math.min(Math.max(alpha[pixel] / unit, 0), 1) : 1;
      const square = (((pixel % this.width) >> 3) + ((pixel / this.width) >> 3)) & 1;
      for (let c = 0; c < 3; c++) {
        const value = red[pixel] * matrix[c] + green[pixel] * matrix[3 + c] + blue[pixel] * matrix[6 + c];
        // Light is stored multiplied by its alpha, and codes are not.
        const light = Math.min(Math.max(value + (1 - cover) * (square ? 0.13 : 0.05), 0), 1);
        const code = 255 * Math.min(value, 1) * cover + (1 - cover) * (square ? 101 : 63);
        rgb[c] = !Number.isFinite(value) ? NaN : this.linear ? SRGB_CODES[Math.round(light * 16384)] : code;
      }
    });
  }

  /**
   * @param {string} channel
   * @param {number[]} range
   * @param {number} gain
   */
  paintChannel(channel, [least, most], gain) {
    const [samples] = this.planes(channel);
    const unit = unitOf(samples);
    return paintedCanvas(this.width, this.height, (pixel, rgb) =>
      rgb.fill((255 * gain * (samples[pixel] / unit - least)) / (most - least)),
    );
  }

  /**
   * The largest difference is white, and the least is still plain to see.
   * @param {Layer} other Of the same size.
   * @param {string} channel
   * @param {number} gain
   * @returns {{canvas: HTMLCanvasElement, largest: string}}
   */
  paintDifference(other, channel, gain) {
    const [ours, theirs] = [this.planes(channel), other.planes(channel)];
    const unit = Math.max(unitOf(ours[0]), unitOf(theirs[0]));
    const exposure = channel === COLOUR && this.white && other.white ? other.white / this.white : 1;
    const [ourScale, theirScale] = [unit / unitOf(ours[0]), (exposure * unit) / unitOf(theirs[0])];
    const apart = (/** @type {number} */ pixel, /** @type {number} */ c) =>
      Object.is(ours[c][pixel], theirs[c][pixel]) && ourScale === theirScale
        ? 0
        : Math.abs(ours[c][pixel] * ourScale - theirs[c][pixel] * theirScale);
    let largest = 0;
    for (let i = 0; i < 3 * ours[0].length; i++) {
      const difference = apart(Math.floor(i / 3), i % 3);
      largest = difference > largest && difference < Infinity ? difference : largest;
    }
    const canvas = paintedCanvas(this.width, this.height, (pixel, rgb) => {
      for (let c = 0; c < 3; c++) {
        const difference = apart(pixel, c);
        rgb[c] = difference === 0 ? 0 : 64 + 191 * Math.sqrt((gain * difference) / largest);
      }
    });
    return { canvas, largest: unit > 1 ? `${largest} of ${unit}` : largest.toPrecision(4) };
  }

  /**
   * @param {string} name
   * @param {{x: number, y: number}} pixel
   * @returns {number | undefined} Nothing outside the image, or for a channel that it lacks.
   */
  stored(name, { x, y }) {
    const inside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return inside ? this.channels.get(name)?.[y * this.width + x] : undefined;
  }
}
