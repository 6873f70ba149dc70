// A box for a graph, with line numbers.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { html } from "../core/html.js";

/** The text of a fault's line, split at its column. The server counts columns in code points. */
export function aroundFault(text, { line, column }) {
  const lines = text.split("\n");
  const characters = [...(lines[line - 1] ?? "")];
  const place = (column ?? 1) - 1;
  const before = characters.slice(0, place).join("");
  return {
    before,
    at: characters[place] ?? " ",
    after: characters.slice(place + 1).join(""),
    offset: lines.slice(0, line - 1).reduce((sum, own) => sum + own.length + 1, before.length),
  };
}

function jump(box, fault) {
  const { before, at, offset } = aroundFault(box.value, fault);
  const style = getComputedStyle(box);
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = `${style.fontSize} ${style.fontFamily}`;
  box.focus();
  box.setSelectionRange(offset, offset + at.length);
  box.scrollTop = (fault.line - 0.5) * parseFloat(style.lineHeight) - box.clientHeight / 2;
  box.scrollLeft = ruler.measureText(before).width - 0.7 * box.clientWidth;
}

const numbersFrom = (first, last) =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, place) => `${first + place}\n`).join(
    "",
  );

/** The cursor goes to the `fault` when an item of `jumpOn` changes, and never during typing. */
export function Editor({ name, label, text, onChange, isLocked, fault, jumpOn }) {
  const [box, gutter] = [useRef(), useRef()];
  const count = useMemo(() => text.split("\n").length, [text]);
  const marked = fault?.line <= count ? fault.line : 0;
  const numbers = useMemo(
    () =>
      html`${numbersFrom(1, marked - 1)}${marked > 0 && html`<mark>${marked}${"\n"}</mark>`}${numbersFrom(marked + 1, count)}`,
    [count, marked],
  );
  const followScroll = () => (gutter.current.style.translate = `0 ${-box.current.scrollTop}px`);
  useLayoutEffect(() => void (marked && jump(box.current, fault)), jumpOn);

  return html`
    <div class="stack tight">
      <label for="graph-${name}"><b>${label}</b></label>
      <div class=${fault ? "editor invalid" : "editor"}>
        <div class="gutter" aria-hidden="true" style=${{ width: `${String(count).length + 2}ch` }}>
          <pre ref=${gutter}>${numbers}</pre>
        </div>
        <textarea
          ref=${box}
          id="graph-${name}"
          name=${name}
          rows="8"
          wrap="off"
          spellcheck=${false}
          autocomplete="off"
          autocapitalize="off"
          readonly=${isLocked}
          aria-invalid=${Boolean(fault)}
          value=${text}
          onInput=${({ target }) => target.value === text || onChange(target.value)}
          onScroll=${followScroll}
        />
      </div>
    </div>`;
}
