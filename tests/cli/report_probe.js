// @ts-check
// Uses a report as a reader would, and leaves what it saw in the page for suite_test.cpp.
"use strict";

/** @param {string} selector */
function textsOf(selector) {
  return Array.from(document.querySelectorAll(selector), (element) => element.textContent);
}

/**
 * Presses keys, then gives the brightness on the stage to the left and to the right of its middle.
 * @param {string} keys
 * @returns {number[]}
 */
function brightnessAfter(keys) {
  for (const key of keys) {
    document.dispatchEvent(new KeyboardEvent("keydown", { key }));
  }
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector(".stage canvas"));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  return [-60, 40].map((offset) =>
    context.getImageData(canvas.width / 2 + offset, canvas.height / 2, 20, 20).data.reduce((a, b) => a + b, 0),
  );
}

new MutationObserver((_, observer) => {
  if (!document.querySelector(".stage canvas")) {
    return;
  }
  observer.disconnect();
  const presses = { golden: "1", result: "2", heat: "3", wipe: "4", flipped: "2f", darker: "[", region: "r" };
  const shown = Object.fromEntries(Object.entries(presses).map(([name, keys]) => [name, brightnessAfter(keys)]));
  const [[log], [accept], [zoom]] = ["pre", ".accept code", ".zoom"].map(textsOf);
  const findings = { title: document.title, names: textsOf(".case h2"), log, accept, zoom, shown };
  document.body.replaceChildren(document.createComment(`FINDINGS${JSON.stringify(findings)}`));
}).observe(document.body, { childList: true, subtree: true });
