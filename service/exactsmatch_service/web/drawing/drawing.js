// Both graphs side by side, with one camera and the list of their differences.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { html } from "../core/html.js";
import { useResource } from "../core/resource.js";
import { OTHER_SIDE, SIDES } from "../core/sides.js";
import { Busy, Button, Loaded } from "../widgets/basics.js";
import { saveFile } from "../widgets/downloads.js";
import { cameraMoves, paneHeight } from "./camera.js";
import { DifferenceList, DifferenceSteps, differencesIn } from "./differences.js";
import { figureFile } from "./figure.js";
import { hangingLayouts } from "./hanging.js";
import { Pane, ZOOM_STEP } from "./pane.js";
import { forScreen, legendOf } from "./picture.js";
import { rowLayouts } from "./row.js";
import { FONT, conceptOf } from "./text.js";

const HINT =
  "Point at a node to see its partner. Drag to move both graphs, and use Ctrl and the wheel to zoom.";

function Legend() {
  const { picture, width, height } = useMemo(() => legendOf(forScreen), []);
  return html`
    <svg class="legend" viewBox="0 0 ${width} ${height}" width=${width} font-family=${FONT} role="img"
      aria-label="Legend: matched, plus for extra, minus for missing, and grey italics for not counted">
      ${picture}
    </svg>`;
}

/** The width of the element that gets the ref. One that is hidden keeps its last. */
function useWidth() {
  const element = useRef();
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = () => element.current?.clientWidth && setWidth(element.current.clientWidth);
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, width];
}

function describe({ side, boxes }) {
  const [node, partner] = [boxes[side].part, boxes[OTHER_SIDE[side]]?.part];
  const parts = node.labels.map(({ text, status }) =>
    status && status !== "matched" ? `${text} (${status})` : text,
  );
  const paired = partner ? `paired with ${partner.name} / ${conceptOf(partner)}` : "not paired";
  return `${node.name} / ${parts.join(", ")}; ${paired}`;
}

function Stage({ diagram, layouts, caption, isOverSentence, isStale }) {
  const [firstPane, width] = useWidth();
  const size = { width, height: paneHeight(layouts, width) };
  const moves = cameraMoves(layouts, size);
  const [moved, setMoved] = useState(null);
  const cameraAfter = (earlier) => (earlier ? moves.kept(earlier) : moves.first());
  const camera = cameraAfter(moved);
  const moveCamera = (move, ...how) => setMoved((earlier) => move(cameraAfter(earlier), ...how));

  // What is chosen or lit belongs to one diagram, and ends with it.
  const differences = useMemo(() => differencesIn(diagram, isOverSentence), [diagram]);
  const [marks, setMarks] = useState({});
  const { chosen, lit } = marks.diagram === diagram ? marks : {};
  const mark = (changes) => setMarks({ diagram, chosen, lit, ...changes });

  const blocksOf = (place, side) =>
    [...layouts[side].boxes, ...layouts[side].arcs].filter((block) =>
      differences[place]?.parts[side].includes(block.part),
    );

  function choose(place) {
    mark({ chosen: place });
    moveCamera(moves.centred, {
      pred: blocksOf(place, "pred")[0],
      gold: blocksOf(place, "gold")[0],
    });
  }

  function light(side, box, revealsOwn) {
    if (!box) return mark({ lit: null });
    const other = OTHER_SIDE[side];
    const partner = layouts[other].boxes.find(
      ({ part }) => part.name != null && part.name === box.part.partner,
    );
    mark({ lit: { side, boxes: { [side]: box, [other]: partner } } });
    moveCamera(moves.revealing, { [side]: revealsOwn && box, [other]: partner });
  }

  const pane = ([side, title], place) => html`
    <div class="stack tight" id="drawn-${side}" ref=${place ? null : firstPane}>
      <h3>${title}</h3>
      ${
        width > 0 &&
        html`
        <${Pane} title=${title} layout=${layouts[side]} size=${size} scale=${camera.scale} centre=${camera[side]}
          canMove=${moves.canMove(camera)} halos=${blocksOf(chosen, side)} lit=${lit?.boxes[side]}
          onPan=${(...how) => moveCamera(moves.panned, ...how)}
          onZoom=${(...how) => moveCamera(moves.zoomed, ...how)}
          onPoint=${(box) => light(side, box, false)}
          onStep=${(box) => light(side, box, true)} />`
      }
    </div>`;
  const save = () =>
    saveFile(`${caption.metric}.svg`, figureFile(layouts, caption, isOverSentence));

  return html`
    <div class=${isStale ? "stack stale" : "stack"} aria-busy=${isStale}>
      <div class="toolbar small">
        <${DifferenceSteps} count=${differences.length} chosen=${chosen} onChoose=${choose} />
        <span class="toolbar push">
          <${Button} aria-label="Zoom out" onClick=${() => moveCamera(moves.zoomed, 1 / ZOOM_STEP)}>−<//>
          <${Button} aria-label="Zoom in" onClick=${() => moveCamera(moves.zoomed, ZOOM_STEP)}>+<//>
          <${Button} onClick=${() => moveCamera(moves.fitted)}>Fit<//>
          <${Button} onClick=${save}>Save as SVG<//>
        </span>
        <${Legend} />
      </div>
      <div class=${isOverSentence ? "stack" : "columns"}>${Object.entries(SIDES).map(pane)}</div>
      <p class="muted" role="status">
        ${lit ? describe(lit) : HINT}
      </p>
      <${DifferenceList} differences=${differences} chosen=${chosen} onChoose=${choose} />
    </div>`;
}

export function Drawing({ diagram, isOverSentence, caption }) {
  const resource = useResource(diagram, async (signal) => {
    const layouts = await (isOverSentence ? rowLayouts(diagram) : hangingLayouts(diagram, signal));
    return { diagram, caption, layouts };
  });
  // Until another metric's layout is there, the last one stays, dimmed, and so does the camera.
  return html`
    <${Loaded} resource=${resource} keepsPrevious busy=${html`<${Busy} text="Laying the graphs out…" />`}>
      ${(laidOut, isStale) => html`
        <${Stage} ...${laidOut} isOverSentence=${isOverSentence} isStale=${isStale} />`}
    <//>`;
}
