// What the two panes look at. A camera has one `scale`, and for each side the point of its layout
// that is in the middle of its pane.

const [SMALLEST, SMALLEST_READABLE, NATURAL, LARGEST] = [0.01, 0.7, 1.1, 3];

const between = (value, least, most) => Math.min(Math.max(value, least), most);
const eachSide = (make) => ({ pred: make("pred"), gold: make("gold") });

/** `pane` is the size of each pane in pixels. Returns functions that give a new camera. */
export function cameraMoves(layouts, pane) {
  const largest = (size) => Math.max(layouts.pred[size], layouts.gold[size]);

  /** A graph that fits stays in the middle, and a larger one leaves no blank at the pane's edge. */
  function settled(scale, centreOf) {
    const within = (wanted, size, room) =>
      size <= room ? size / 2 : between(wanted, room / 2, size - room / 2);
    const centre = (side) => ({
      x: within(centreOf(side).x, layouts[side].width, pane.width / scale),
      y: within(centreOf(side).y, layouts[side].height, pane.height / scale),
    });
    return { scale, ...eachSide(centre) };
  }

  const filling = Math.min(pane.width / largest("width"), pane.height / largest("height"));
  const fitting = Math.min(filling, NATURAL);
  const firstBox = (side) => layouts[side].boxes[0] ?? { x: 0, y: 0 };

  function isInView(camera, side, block) {
    const fits = (axis, size) =>
      Math.abs(block[axis] - camera[side][axis]) + block[size] / 2 <= pane[size] / camera.scale / 2;
    return fits("x", "width") && fits("y", "height");
  }

  return {
    first: () => settled(Math.max(fitting, SMALLEST_READABLE), firstBox),
    fitted: () => settled(Math.max(fitting, SMALLEST), firstBox),
    /** After the panes or the layouts have changed. */
    kept: (camera) => settled(camera.scale, (side) => camera[side]),

    /** By pixels, both sides alike. */
    panned: (camera, right, down) =>
      settled(camera.scale, (side) => ({
        x: camera[side].x + right / camera.scale,
        y: camera[side].y + down / camera.scale,
      })),

    /** The point that is `fixed` pixels from the middle of a pane stays where it is. */
    zoomed(camera, factor, fixed = { x: 0, y: 0 }) {
      const scale = between(camera.scale * factor, SMALLEST, LARGEST);
      const shift = 1 / camera.scale - 1 / scale;
      return settled(scale, (side) => ({
        x: camera[side].x + fixed.x * shift,
        y: camera[side].y + fixed.y * shift,
      }));
    },

    /** Each side that has a block centres it, at a size that can be read. */
    centred: (camera, blocks) =>
      settled(Math.max(camera.scale, SMALLEST_READABLE), (side) => blocks[side] ?? camera[side]),

    /** Moves only a side whose block is out of view. */
    revealing: (camera, blocks) =>
      settled(camera.scale, (side) =>
        blocks[side] && !isInView(camera, side, blocks[side]) ? blocks[side] : camera[side],
      ),

    canMove: (camera) => camera.scale > filling + 1e-6,
  };
}

/** The height that shows both graphs at their first scale, if the window has room. */
export function paneHeight(layouts, width) {
  const heights = Object.values(layouts).map(
    (layout) => layout.height * between(width / layout.width, SMALLEST_READABLE, NATURAL),
  );
  return Math.round(between(Math.max(...heights), 120, Math.max(240, 0.65 * innerHeight)));
}
