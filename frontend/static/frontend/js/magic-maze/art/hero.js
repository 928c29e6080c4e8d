/**
 * The crew: a round chick, a square fox, a frog under a pointed hat and a diamond of a bat. Each is
 * built on the shape that marks what is theirs. Only they have a white rim and a black mask.
 */

import { drawing, placed, sprite } from "./brush.js";
import { WHITE } from "./palette.js";
import { oval, slab, star } from "./paths.js";
import { WARES } from "./sprites.js";

/** @import { Colour } from "../model/types.js" */
/** @typedef {keyof typeof EYES} Mood */

/** @type {Record<Colour, {body: string, eyes: number, mouth?: number}>} With the face's heights. */
const CREW = {
  yellow: {
    eyes: -1.6,
    body: `
      c M-1.6-5.4Q-4.6-9.4-1.3-8.3Q0-11.6 1.3-8.3Q4.6-9.4 1.6-5.4z
      c M-5.6 0Q-9.4 1.4-8 3.8Q-6.4 4.6-4.6 3.6zM5.6 0Q9.4 1.4 8 3.8Q6.4 4.6 4.6 3.6z
      c ${oval(0, 0, 6.6)}
      --
      l ${oval(0, 4.2, 3.4, 2.1)}
      p ${oval(-4.3, 2.1, 1.1, 0.8)}${oval(4.3, 2.1, 1.1, 0.8)}
      k M-2.3 1.6L0 .2 2.3 1.6 0 4.2z
      a M-1.5 1.7L0 .9 1.5 1.7 0 3.4z`,
  },
  orange: {
    eyes: -1.5,
    mouth: 3.7,
    body: `
      c M4.6 5.6Q10.6 5.6 9.8-1.8Q6.4-1 4.6 2z
      c M-6-3V-9.6L-1.2-5zM6-3V-9.6L1.2-5z
      c ${slab(-6, -5.4, 12, 11.8, 2)}
      --
      k M-5-5.8V-7.5L-3.2-5.8zM5-5.8V-7.5L3.2-5.8z
      w M9.8-1.8Q10.1 .6 9.6 2L8.4 .8 7.4 1 7.2-.7Q8.4-1.5 9.8-1.8z
      w M-6 2.2Q-2.4 1 0 2Q2.4 1 6 2.2V4.4q0 2-2 2h-8q-2 0-2-2z
      k M-1.2 1.6h2.4L0 3.1z`,
  },
  green: {
    eyes: 0.4,
    mouth: 4,
    body: `
      c M-7.8 4.6Q-6.6-3.4 0-3.4T7.8 4.6Q7.8 6.6 5 6.6H-5Q-7.8 6.6-7.8 4.6z
      d M-4.6-3.6Q-2.2-6.8-.6-11Q1.8-12.2 3.8-10Q1.8-10.4 1.8-9Q3-5.8 4.6-3.6z
      d M-6.2-2.4Q0-6.2 6.2-2.4Q0-3.4-6.2-2.4z
      --
      g ${star(0.1, -6.5, 1.6)}
      l M-5.4 6.6Q-5 3.6 0 3.6T5.4 6.6z
      p ${oval(-5.5, 3.8, 1, 0.7)}${oval(5.5, 3.8, 1, 0.7)}`,
  },
  purple: {
    eyes: -1,
    mouth: 2.7,
    body: `
      d M-3-1Q-6-6-10.2-.4Q-8.4-.4-8 2Q-6.2 1.2-5.4 3.8L-2 3zM3-1Q6-6 10.2-.4Q8.4-.4 8 2Q6.2 1.2 5.4 3.8L2 3z
      c M-3.8-3Q-5.4-7-3.4-9.8Q-1-8-.6-5zM3.8-3Q5.4-7 3.4-9.8Q1-8 .6-5z
      c M-1.4-6.2Q0-7.2 1.4-6.2L5.8-1.6Q6.6-.4 5.8 1L1.3 6.6Q0 7.8-1.3 6.6L-5.8 1Q-6.6-.4-5.8-1.6z
      --
      p M-3.4-5.8Q-3.8-7-3.2-8.1Q-2.4-7.4-2.2-6.8zM3.4-5.8Q3.8-7 3.2-8.1Q2.4-7.4 2.2-6.8z
      w M-1.6 2.9h1.2L-1 4.9zM1.6 2.9H.4L1 4.9z`,
  },
};

const MASK = `k M-6.4-1.9Q-3.2-3.3 0-1.9Q3.2-3.3 6.4-1.9Q6.2 2.3 2.8 2.3Q1.2 2.3 0 1.1Q-1.2 2.3-2.8 2.3Q-6.2 2.3-6.4-1.9z`;
/** @type {(x: number, y: number, radius: number) => string} */
const pair = (x, y, radius) => oval(x - 2.8, y, radius) + oval(x + 2.8, y, radius);
const EYES = {
  happy: `
    w ${pair(0, -0.1, 1.65)}
    k ${pair(0.35, 0, 0.95)}
    w ${pair(0.7, -0.4, 0.33)}`,
  worried: `
    w ${pair(0, -0.1, 1.85)}
    k ${pair(0, -0.1, 0.6)}`,
  sad: `
    w.7 M-4.1-.4q1.3 1.4 2.6 0M1.5-.4q1.3 1.4 2.6 0
    n M4 1.2q1.8 2.6 0 2.8q-1.8-.2 0-2.8z`,
  cheering: "w.8 M-4.1 .5q1.3-2.2 2.6 0M1.5 .5q1.3-2.2 2.6 0",
};
/** @type {Record<Mood, string>} */
const MOUTHS = {
  happy: "k.6 M-2 0q2 1.5 4 0",
  worried: `k ${oval(0, 0.7, 0.9, 1.1)}`,
  sad: "k.6 M-1.7 1.2q1.7-1.5 3.4 0",
  cheering: "k M-2-.1h4q-.3 2.3-2 2.3t-2-2.3z",
};
const SHADOW = `k ${oval(0, 7.2, 7.4, 2.4)}`;
const FOOT = `d ${oval(0, 6.8, 1.9, 1)}`;

/**
 * @param {CanvasRenderingContext2D} ctx About the hero's centre.
 * @param {Colour} colour
 * @param {{mood?: Mood, carries?: Colour, rim?: string, stride?: number}} [look] `stride` swings
 *   between -1 and 1 in a walk.
 */
export function drawHero(ctx, colour, { mood = "happy", carries, rim = WHITE, stride = 0 } = {}) {
  const { body, eyes, mouth } = CREW[colour];
  drawing(ctx, SHADOW, { alpha: 0.35, outline: 0 });
  placed(ctx, { y: -1.8 * Math.abs(stride), angle: 0.13 * stride }, () => {
    drawing(ctx, body, { colour, rim, outline: 1.05 });
    for (const side of [-1, 1]) {
      drawing(ctx, FOOT, { colour, x: 3.2 * side, y: Math.min(0, 1.6 * side * stride) });
    }
    for (const part of [MASK, EYES[mood]]) drawing(ctx, part, { y: eyes, outline: 0 });
    if (mouth) drawing(ctx, MOUTHS[mood], { y: mouth, outline: 0 });
    if (carries) sprite(ctx, WARES[carries], { colour: carries, x: -6, y: 4, scale: 0.68, rim });
  });
}
