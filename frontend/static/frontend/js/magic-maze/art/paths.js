/**
 * The notation of the drawings. A drawing has a line for each layer: an ink's letter, a width if
 * the layer is a stroke, and an SVG path. Layers above a line of `--` are its outlined body, and
 * those below are details.
 */

/** @type {(x: number, y: number, radius: number, tall?: number) => string} */
export const oval = (x, y, radius, tall = radius) =>
  `M${x - radius} ${y}a${radius} ${tall} 0 1 1 ${2 * radius} 0a${radius} ${tall} 0 1 1 ${-2 * radius} 0z`;

/** @type {(x: number, y: number, width: number, height: number, round?: number) => string} */
export function slab(x, y, width, height, round = 0.6) {
  const [across, down, arc] = [width - 2 * round, height - 2 * round, `a${round} ${round} 0 0 1`];
  return (
    `M${x + round} ${y}h${across}${arc} ${round} ${round}v${down}${arc} ${-round} ${round}` +
    `h${-across}${arc} ${-round} ${-round}v${-down}${arc} ${round} ${-round}z`
  );
}

/** @type {(x: number, y: number, radius: number) => string} */
export function star(x, y, radius) {
  const corners = Array.from({ length: 10 }, (_, corner) => {
    const [angle, reach] = [(corner * Math.PI) / 5, corner % 2 ? 0.48 * radius : radius];
    return `${x + Math.sin(angle) * reach} ${y - Math.cos(angle) * reach}`;
  });
  return `M${corners.join(" ")}z`;
}

/** @typedef {{ink: string, width: number, path: Path2D}} Layer */

/** @type {Map<string, Layer[][]>} */
const traced = new Map();

/** @type {(drawing: string) => Layer[][]} Its body, then any details. */
export function layersOf(drawing) {
  const parts =
    traced.get(drawing) ??
    drawing.split("--").map((part) =>
      [...part.matchAll(/^\s*([a-z])([\d.]*) (.+)$/gm)].map(([, ink, width, path]) => ({
        ink,
        width: Number(width),
        path: new Path2D(path),
      })),
    );
  traced.set(drawing, parts);
  return parts;
}
