// One graph in a window that can be dragged, zoomed and walked through with the keys.

import { useMemo, useRef } from "preact/hooks";
import { html } from "../core/html.js";
import { forScreen, pictureOf, rectangleOf } from "./picture.js";
import { FONT } from "./text.js";

export const ZOOM_STEP = 1.3;
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
const ZOOMS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };
const WHEEL_PIXELS_TO_DOUBLE = 250;

/** `onPoint` and `onStep` get the box that the mouse or the keys have come to, or null. */
export function Pane({ title, layout, size, scale, centre, canMove, halos, lit, ...on }) {
  const picture = useMemo(() => pictureOf(layout, forScreen), [layout]);
  const pointers = useRef(new Map()).current;

  function fromMiddle({ clientX, clientY, currentTarget }) {
    const frame = currentTarget.getBoundingClientRect();
    return { x: clientX - frame.left - frame.width / 2, y: clientY - frame.top - frame.height / 2 };
  }

  function press(event) {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, fromMiddle(event));
  }

  /** One pointer drags, and two pinch. */
  function move(event) {
    const [was, now] = [pointers.get(event.pointerId), fromMiddle(event)];
    if (!was) return;
    pointers.set(event.pointerId, now);
    const other = [...pointers.values()].find((point) => point !== now);
    const distance = (point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
    if (other) on.onZoom(distance(now) / distance(was), other);
    else on.onPan(was.x - now.x, was.y - now.y);
  }

  const release = (event) => pointers.delete(event.pointerId);

  /** A plain turn of the wheel is left to scroll the page. */
  function wheel(event) {
    if (event.ctrlKey || event.metaKey)
      on.onZoom(2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE), fromMiddle(event));
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) on.onPan(event.deltaX, 0);
    else return;
    event.preventDefault();
  }

  function key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const nodes = layout.boxes.filter((box) => box.part.name != null);
    if (event.key in ZOOMS) on.onZoom(ZOOMS[event.key]);
    else if (event.key in STEPS)
      on.onStep(nodes[nodes.indexOf(lit) + STEPS[event.key]] ?? lit ?? nodes[0]);
    else return;
    event.preventDefault();
  }

  const point = ({ target }) =>
    pointers.size || on.onPoint(layout.boxes[target.closest(".node")?.dataset.box]);
  const view = rectangleOf({ ...centre, width: size.width / scale, height: size.height / scale });
  const halo = (kind) => (block) =>
    html`<rect class="halo ${kind}" rx="9" ...${rectangleOf(block, 4)} />`;
  return html`
    <svg
      class=${canMove ? "canvas movable" : "canvas"}
      role="application"
      aria-label="${title}. The arrow keys go from node to node."
      tabindex="0"
      height=${size.height}
      viewBox=${Object.values(view).join(" ")}
      font-family=${FONT}
      onPointerDown=${press}
      onPointerMove=${move}
      onPointerUp=${release}
      onPointerCancel=${release}
      onPointerOver=${point}
      onPointerLeave=${({ pointerType }) => pointerType === "touch" || on.onPoint(null)}
      onBlur=${() => on.onPoint(null)}
      onWheel=${wheel}
      onKeyDown=${key}
    >
      ${picture}
      <g>${halos.map(halo("chosen"))}${lit && halo("lit")(lit)}</g>
    </svg>`;
}
