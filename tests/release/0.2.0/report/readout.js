// @ts-check
"use strict";

/**
 * @param {string} tag
 * @param {string} text
 * @param {string} className
 */
function textElement(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * The fewest digits that give the same 32-bit float back.
 * @param {number | undefined} value
 */
function exactText(value) {
  if (value === undefined || !Number.isFinite(value)) {
    return String(value ?? "none");
  }
  let digits = 1;
  while (Math.fround(Number(value.toPrecision(digits))) !== value) {
    digits++;
  }
  return String(Number(value.toPrecision(digits)));
}

/**
 * The stored values of one pixel, in every channel of the golden and the result.
 * @param {Record<string, Layer>} layers
 * @param {{x: number, y: number}} pixel
 */
function readoutTable(layers, pixel) {
  const roles = ["golden", "result"].filter((role) => role in layers);
  const names = [...new Set(roles.flatMap((role) => [...layers[role].channels.keys()]))];
  const table = document.createElement("table");
  table.insertRow().append(...[`${pixel.x}, ${pixel.y}`, ...names, "Stored as"].map((text) => textElement("th", text)));
  for (const role of roles) {
    const layer = layers[role];
    const cells = names.map((name) => {
      const texts = roles.map((each) => exactText(layers[each].stored(name, pixel)));
      return textElement("td", texts[roles.indexOf(role)], new Set(texts).size > 1 ? "differs" : "");
    });
    const [samples] = layer.channels.values();
    const light = layer.white ? `light; 1 is ${exactText(layer.white)} cd/m²` : "light";
    const kind = layer.linear ? light : `codes to ${unitOf(samples)}`;
    table.insertRow().append(textElement("th", role), ...cells, textElement("th", kind));
  }
  if (roles.length === 2 && layers.golden.white && layers.result.white && layers.golden.white !== layers.result.white) {
    const caption = table.createCaption();
    caption.textContent = "The values are as stored; the pictures are both at the golden's exposure.";
    caption.style.cssText = "caption-side: bottom; text-align: left";
  }
  return table;
}
