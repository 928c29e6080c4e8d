/** The smiley, in the four shapes that tell heroes apart without colour. */

/** @typedef {"circle" | "square" | "triangle" | "diamond"} Shape */
/** @typedef {"happy" | "worried" | "sad"} Mood */

/**
 * The corners of each shape, in radii, sized so that all four look equally heavy.
 * @type {Record<Exclude<Shape, "circle">, [number, number][]>}
 */
const CORNERS = {
  square: [
    [-0.88, -0.88],
    [0.88, -0.88],
    [0.88, 0.88],
    [-0.88, 0.88],
  ],
  triangle: [
    [0, -1.14],
    [1.16, 0.92],
    [-1.16, 0.92],
  ],
  diamond: [
    [0, -1.2],
    [1.16, 0],
    [0, 1.2],
    [-1.16, 0],
  ],
};

/** The face's size and how far down it sits, to stay inside each shape. */
const FACES = {
  circle: { size: 1, drop: 0 },
  square: { size: 1, drop: 0 },
  triangle: { size: 0.72, drop: 0.28 },
  diamond: { size: 0.82, drop: 0 },
};

/**
 * Starts a path around a shape, for the caller to fill or stroke.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Shape} shape
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function traceShape(ctx, shape, x, y, radius) {
  ctx.beginPath();
  if (shape === "circle") ctx.arc(x, y, radius, 0, 2 * Math.PI);
  else for (const [dx, dy] of CORNERS[shape]) ctx.lineTo(x + dx * radius, y + dy * radius);
  ctx.closePath();
}

/**
 * With no options, the Maze's player: a yellow circle, two black eyes and an arc for a smile.
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} x The centre.
 * @param {number} y
 * @param {number} radius
 * @param {{colour?: string, shape?: Shape, mood?: Mood, outline?: string}} [options]
 */
export function drawSmiley(ctx, x, y, radius, options = {}) {
  const { colour = "#FFFF00", shape = "circle", mood = "happy", outline } = options;
  ctx.save();
  traceShape(ctx, shape, x, y, radius);
  ctx.fillStyle = colour;
  ctx.fill();
  if (outline) {
    ctx.strokeStyle = outline;
    ctx.lineWidth = radius * 0.16;
    ctx.lineJoin = "round";
    ctx.stroke();
  }
  const { size, drop } = FACES[shape];
  ctx.translate(x, y + drop * radius);
  ctx.scale(radius * size, radius * size);
  drawFace(ctx, mood);
  ctx.restore();
}

/**
 * @param {CanvasRenderingContext2D} ctx Scaled so that the head has radius 1.
 * @param {Mood} mood
 */
function drawFace(ctx, mood) {
  ctx.fillStyle = ctx.strokeStyle = "#000";
  for (const side of [-1, 1]) {
    traceShape(ctx, "circle", side * 0.34, -0.27, 0.15);
    ctx.fill();
  }
  ctx.lineWidth = 0.14;
  ctx.lineCap = "round";
  ctx.beginPath();
  if (mood === "happy") ctx.arc(0, 0.04, 0.54, 0.14 * Math.PI, 0.86 * Math.PI);
  else if (mood === "sad") ctx.arc(0, 0.72, 0.45, 1.2 * Math.PI, 1.8 * Math.PI);
  else ctx.arc(0, 0.36, 0.19, 0, 2 * Math.PI);
  ctx.stroke();
}
