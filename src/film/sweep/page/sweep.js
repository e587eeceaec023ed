"use strict";

/**
 * @typedef {[clipped: number, crushed: number, mean: number, histogram: string]} Measures
 * @typedef {{name: string, values: string[]}} Axis
 * @type {{axes: Axis[], fixed: Object<string, string>, folders: string[], suggested: number,
 *         sources: {name: string, looks: Measures[]}[]}}
 */
const sweep = JSON.parse(document.getElementById("data").textContent);

/** @type {(id: string) => HTMLElement} */
const part = (id) => document.getElementById(id);

/** @type {(axis: Axis) => {axis: Axis, input: HTMLInputElement, output: HTMLOutputElement}} */
function addSlider(axis) {
  const label = document.createElement("label");
  const output = document.createElement("output");
  const input = document.createElement("input");
  Object.assign(input, { type: "range", name: axis.name, min: 0, max: axis.values.length - 1, value: 0 });
  input.disabled = axis.values.length === 1;
  input.addEventListener("input", show);
  label.append(axis.name, output, input);
  part("sliders").append(label);
  return { axis, input, output };
}

const sourceSlider = addSlider({ name: "source", values: sweep.sources.map((source) => source.name) });
const sliders = sweep.axes.map(addSlider);

/** @type {(digits: string) => string} */
function histogramPath(digits) {
  const steps = [...digits].map((digit) => `V${35 - parseInt(digit, 36)}h1`);
  return `M0 35${steps.join("")}V35Z`;
}

function show() {
  for (const { axis, input, output } of [sourceSlider, ...sliders]) {
    output.textContent = axis.values[input.valueAsNumber];
    input.setAttribute("aria-valuetext", output.textContent);
  }
  const look = sliders.reduce((outer, { axis, input }) => outer * axis.values.length + input.valueAsNumber, 0);
  const source = sweep.sources[sourceSlider.input.valueAsNumber];
  const file = [sweep.folders[look], `${source.name}.png`].map(encodeURIComponent).join("/");
  part("picture").src = part("marks").src = part("file").href = file;

  const [clipped, crushed, mean, histogram] = source.looks[look];
  for (const [id, share] of Object.entries({ clipped, crushed, mean })) {
    part(id).textContent = `${(100 * share).toFixed(2)}%`;
  }
  part("bars").setAttribute("d", histogramPath(histogram));
  part("suggest").disabled = look === sweep.suggested;
  const chosen = sliders.map(({ axis, output }) => [axis.name, output.textContent]);
  part("options").textContent = [...Object.entries(sweep.fixed), ...chosen]
    .map(([name, value]) => `--${name.replace("_", "-")} ${value}`)
    .join(" ");
}

function showSuggested() {
  let rest = sweep.suggested;
  for (const { axis, input } of [...sliders].reverse()) {
    input.value = rest % axis.values.length;
    rest = Math.floor(rest / axis.values.length);
  }
  show();
}

function applySwitches() {
  part("marks").hidden = !part("show-marks").checked;
  part("stage").classList.toggle("actual-size", part("actual-size").checked);
}

part("suggest").addEventListener("click", showSuggested);
part("show-marks").addEventListener("change", applySwitches);
part("actual-size").addEventListener("change", applySwitches);
showSuggested();
applySwitches();
