// Makes a long list of controls one stop for Tab. The arrow keys move within it.

import { useLayoutEffect, useRef } from "preact/hooks";

const CONTROLS = "a[href], button:enabled, input:enabled";

function movedTo(key, controls, current) {
  const place = controls.indexOf(current);
  const rowOf = (control) => control.closest("tr, li") ?? control;
  const inOtherRow = (control) => rowOf(control) !== rowOf(current);
  // Up and down keep to the column, where the next row has a control in it.
  const column = (control) => control.closest("td")?.cellIndex;
  const inRowOf = (found) => {
    const row = controls.filter((control) => found && rowOf(control) === rowOf(found));
    return row.find((control) => column(control) === column(current)) ?? row[0];
  };
  const moves = {
    ArrowRight: () => controls[place + 1],
    ArrowLeft: () => controls[place - 1],
    ArrowDown: () => inRowOf(controls.slice(place).find(inOtherRow)),
    ArrowUp: () => inRowOf(controls.slice(0, place).findLast(inOtherRow)),
    Home: () => controls[0],
    End: () => controls.at(-1),
  };
  return moves[key]?.();
}

/** Returns the attributes for the element that holds the controls. */
export function useOneTabStop() {
  const holder = useRef();
  const visited = useRef();
  const controls = () => [...holder.current.querySelectorAll(CONTROLS)];

  function markStop() {
    const all = controls();
    const stop = all.includes(visited.current) ? visited.current : all[0];
    for (const control of all) control.tabIndex = control === stop ? 0 : -1;
    // A row's own button can remove it.
    if (visited.current?.isConnected === false && document.activeElement === document.body) {
      stop?.focus({ preventScroll: true });
    }
  }

  useLayoutEffect(markStop);
  return {
    ref: holder,
    onFocusIn(event) {
      visited.current = event.target;
      markStop();
    },
    onKeyDown(event) {
      const hasModifier = event.altKey || event.ctrlKey || event.metaKey;
      const next = !hasModifier && movedTo(event.key, controls(), event.target);
      if (!next) return;
      event.preventDefault();
      next.focus();
    },
  };
}
