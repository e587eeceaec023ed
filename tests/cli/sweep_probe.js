// @ts-check
// Uses a sweep's page as a reader would, and leaves what it saw in the page for sweep_test.cpp.
"use strict";

/** @param {string} selector */
function find(selector) {
  return /** @type {HTMLInputElement} */ (document.querySelector(selector));
}

/** @returns {Promise<Object<string, string | number | null>>} */
async function whatShows() {
  const picture = /** @type {HTMLImageElement} */ (document.querySelector("#picture"));
  if (!picture.complete) {
    await new Promise((done) => (picture.onload = picture.onerror = done));
  }
  return {
    file: decodeURIComponent(picture.getAttribute("src") ?? ""),
    width: picture.naturalWidth,
    clipped: find("#clipped").textContent,
    options: find("#options").textContent,
    histogram: find("#bars").getAttribute("d"),
    marks: getComputedStyle(find("#marks")).display,
  };
}

window.addEventListener("load", async () => {
  const first = await whatShows();
  for (const [name, place] of Object.entries({ source: 0, gamma: 0, ev: 2 })) {
    const slider = find(`input[name=${name}]`);
    slider.valueAsNumber = place;
    slider.dispatchEvent(new Event("input"));
  }
  find("#show-marks").click();
  const moved = await whatShows();
  find("#suggest").click();
  const back = await whatShows();
  const findings = { title: document.title, first, moved, back };
  document.body.replaceChildren(document.createComment(`FINDINGS${JSON.stringify(findings)}`));
});
