// Both graphs with their score and the legend, as one SVG file for a paper.

import { render } from "preact";
import { hasScore, percent } from "../core/format.js";
import { html } from "../core/html.js";
import { approximationOf } from "../core/metrics.js";
import { SIDES } from "../core/sides.js";
import { countsText, proofText } from "../widgets/tiles.js";
import { forPaper, legendOf, pictureOf } from "./picture.js";
import { FONT, widthOf, wrapped } from "./text.js";

const MARGIN = 14;
const LONGEST_LINE = 95;

// A piece of the figure is a `picture` with its `width` and `height`.

function paragraph(text, size, { weight = 400, ink = "ink" } = {}) {
  const lines = wrapped(text, LONGEST_LINE);
  const picture = lines.map(
    (line, place) => html`
      <text y=${size * (1 + 1.4 * place)} font-size=${size} font-weight=${weight} fill=${forPaper(ink)}>${line}</text>`,
  );
  const width = Math.max(...lines.map((line) => widthOf(line, size, weight)));
  return { picture, width, height: 1.4 * size * lines.length };
}

function joined(pieces, { isRow = false, gap }) {
  const [along, across] = isRow ? ["width", "height"] : ["height", "width"];
  let end = -gap;
  const picture = pieces.map((piece) => {
    const start = end + gap;
    end = start + piece[along];
    return html`<g transform="translate(${isRow ? `${start} 0` : `0 ${start}`})">${piece.picture}</g>`;
  });
  return { picture, [along]: end, [across]: Math.max(...pieces.map((piece) => piece[across])) };
}

function scoreLines({ metric, score, isClimbing }) {
  if (!hasScore(score.exact)) return [`${metric}: neither side has anything to count`];
  const figures = isClimbing ? score.hill_climbing : score.exact;
  const ratios = `precision ${percent(figures.precision)}, recall ${percent(figures.recall)}`;
  return [
    `${metric} F1 ${percent(figures.f1)} (${isClimbing ? approximationOf(metric) : proofText(score)})`,
    `${countsText(figures, score.exact)}; ${ratios}`,
  ];
}

export function figureFile(layouts, caption, isStacked) {
  const graphs = Object.entries(SIDES).map(([side, title]) => {
    const graph = { ...layouts[side], picture: pictureOf(layouts[side], forPaper) };
    return joined([paragraph(title, 14, { weight: 600 }), graph], { gap: 0 });
  });
  const [headline, counts] = scoreLines(caption);
  const pieces = [
    caption.sentence && !isStacked && paragraph(`“${caption.sentence}”`, 13),
    joined(graphs, { isRow: !isStacked, gap: 20 }),
    legendOf(forPaper),
    paragraph(headline, 14, { weight: 600 }),
    counts && paragraph(counts, 12),
    paragraph(caption.score.signature, 9, { ink: "muted" }),
  ];
  const whole = joined(pieces.filter(Boolean), { gap: 6 });
  const [width, height] = [whole.width, whole.height].map((size) => Math.ceil(size + 2 * MARGIN));
  const holder = document.createElement("div");
  render(
    html`
      <svg viewBox="0 0 ${width} ${height}" width=${width} height=${height} font-family=${FONT}>
        <title>${headline}</title>
        <rect width=${width} height=${height} fill=${forPaper("surface")} />
        <g transform="translate(${MARGIN} ${MARGIN})">${whole.picture}</g>
      </svg>`,
    holder,
  );
  return new Blob([new XMLSerializer().serializeToString(holder.firstChild)], {
    type: "image/svg+xml",
  });
}
