// @ts-check
"use strict";

/** How near to the wipe's line a drag takes hold of it, in the screen's pixels. */
const WIPE_GRIP = 24;

/**
 * Lets a mouse or fingers read, pan, zoom and wipe.
 * @param {Viewer} viewer
 */
function followGestures(viewer) {
  const canvas = viewer.canvas;
  /** @type {Map<number, Point>} Those that are down, where they last were. */
  const pointers = new Map();
  let wiping = false;

  const onStage = (/** @type {MouseEvent} */ event) => {
    const box = canvas.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  };
  const holdsWipe = (/** @type {Point} */ point) =>
    viewer.shownMode() === "wipe" && Math.abs(point.x - viewer.wipe * canvas.clientWidth) < WIPE_GRIP;

  canvas.onpointerdown = (event) => {
    const point = onStage(event);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, point);
    // While the whole picture is in view there is nothing to pan to, so any drag wipes.
    wiping = pointers.size === 1 && (holdsWipe(point) || (viewer.shownMode() === "wipe" && !viewer.framing));
    viewer.read(point);
    viewer.draw();
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  canvas.onpointermove = (event) => {
    const point = onStage(event);
    const before = pointers.get(event.pointerId);
    const other = [...pointers.values()].find((each) => each !== before);
    if (before && other) {
      const span = (/** @type {Point} */ end) => Math.max(Math.hypot(end.x - other.x, end.y - other.y), 1);
      viewer.panBy({ x: (point.x - before.x) / 2, y: (point.y - before.y) / 2 });
      const middle = { x: (point.x + other.x) / 2, y: (point.y + other.y) / 2 };
      viewer.zoomBy(span(point) / span(before), viewer.pointInImage(middle));
    } else if (before && wiping) {
      viewer.wipe = Math.min(Math.max(point.x / canvas.clientWidth, 0), 1);
    } else if (before && viewer.framing) {
      viewer.panBy({ x: point.x - before.x, y: point.y - before.y });
    } else {
      viewer.read(point);
    }
    if (before) {
      pointers.set(event.pointerId, point);
    }
    canvas.style.cursor = holdsWipe(point) ? "ew-resize" : "";
    viewer.draw();
  };
  // Otherwise two fingers that move down together would start to scroll, and end the pinch.
  canvas.addEventListener("touchmove", (event) => event.touches.length > 1 && event.cancelable && event.preventDefault());
  canvas.onwheel = (event) => {
    if (event.ctrlKey || event.metaKey || document.documentElement.scrollHeight <= innerHeight) {
      event.preventDefault();
      viewer.zoomBy(2 ** Math.min(Math.max(-event.deltaY / 200, -0.5), 0.5), viewer.pointInImage(onStage(event)));
      viewer.draw();
    }
  };
}
