/** The symbols, each about ten art pixels across. `paths.js` explains the notation. */

import { oval, slab, star } from "./paths.js";

export const SPRITES = {
  sword: `
    b1.5 M-3.8 3.8L-1.5 1.5
    w M4.8-4.8L4.4-2 -.6 2.6-2.6 .6 2-4.4z
    g1.5 M-3.6-.2L.2 3.6
    --
    s M4.8-4.8L4.4-2 -.1 2.1-1.1 1.1z`,
  shield: `
    w M0-4.8Q2-3.6 4.2-3.6Q4.6 2.6 0 5Q-4.6 2.6-4.2-3.6Q-2-3.6 0-4.8z
    --
    c M0-3.6Q1.6-2.8 3.2-2.7Q3.2 1.8 0 3.8Q-3.2 1.8-3.2-2.7Q-1.6-2.8 0-3.6z
    w ${star(0, -0.1, 2.1)}`,
  potion: `
    b ${slab(-1.2, -5.2, 2.4, 2)}
    w M-1.5-3.6h3v2A3.5 3.5 0 1 1-1.5-1.6z
    --
    c M-2.8 .8Q-1.4 0 0 .8T2.8 .8A2.9 2.9 0 1 1-2.8 .8z
    w ${oval(-1, 2.2, 0.6)}`,
  ring: `
    g1.4 ${oval(0, 1.9, 2.6)}
    c M-1.9-5h3.8l1.5 1.9L0 .2-3.4-3.1z
    --
    l M-1.9-5H0l-1 1.9 1 3.3-3.4-3.3z`,
  hourglass: `
    w M-3-4h6Q3-1 .8 0Q3 1 3 4h-6Q-3 1-.8 0Q-3-1-3-4z
    b1.2 M-3.3-4.3h6.6M-3.3 4.3h6.6
    --
    o M-2-2.4h4L.3-.3V2L2.4 3.7h-4.8L-.3 2V-.3z`,
  camera: `
    t1.2 M-4.6 3.6h3.2V0M-4.6 2v3
    t M3-2.4l2.4-.6v4L3 .4z
    s ${slab(-5, -3.6, 8.4, 4.8, 1.2)}
    --
    r ${oval(-3, -1.6, 0.9)}`,
  crystal_ball: `
    o M-2.4 2h4.8l1.2 2.8h-7.2z
    c ${oval(0, -0.9, 3.9)}
    --
    l ${oval(-0.5, -1.4, 2.7)}
    w ${star(-0.4, -1.3, 1.9)}`,
  padlock: `
    s.9 M-1.4 0v-1.4a1.4 1.4 0 0 1 2.8 0V0
    g ${slab(-2.4, -0.6, 4.8, 3.6)}
    --
    k ${oval(0, 1.2, 0.7)}`,
  runner: `
    w ${oval(1.3, -3.2, 1.2)}
    w1.2 M-2.6-.2l1.2-1.3h2L2 .2h1.3M.4-1.4L-.5 1.2 1.4 2.4 1.6 4M-.5 1.2l-.9 1.6h-1.8`,
  bell: `
    g ${oval(0, 2.6, 1.1)}
    r M0-3.6Q2.6-3.4 2.6 0Q2.6 1.2 3.6 2.3h-7.2Q-2.6 1.2-2.6 0Q-2.6-3.4 0-3.6z
    --
    w.6 M-1.5-.2Q-1.5-2-.5-2.4`,
  arrow: `
    c M0-4.6L4.8 .6H2v3.8h-4V.6h-2.8z`,
  stairs: `
    c M-5 4.6V2h2.5V-.4H0v-2.4h2.5v-2.2H5v9.6z`,
  pawn: `
    r M-1.3-1.5h2.6Q1.4 1.8 4 3.4V5h-8V3.4Q-1.4 1.8-1.3-1.5z
    r ${oval(0, -2.7, 2.4)}
    --
    w ${oval(-0.8, -3.4, 0.7)}`,
  tick: `
    f1.5 M-3 .2l2 2.2 4.2-4.8`,
  cross: `
    r1.5 M-2.6-2.6l5.2 5.2M2.6-2.6l-5.2 5.2`,
  ban: `
    r1.1 ${oval(0, 0, 5.6)}M-3.9-3.9l7.8 7.8`,
  speech: `
    w M-3-4h6q2 0 2 2v2.4q0 2-2 2H0L-3 5V2.4q-2 0-2-2V-2q0-2 2-2z
    --
    k ${oval(-2.4, -0.8, 0.7)}${oval(0, -0.8, 0.7)}${oval(2.4, -0.8, 0.7)}`,
  swap: `
    w M-4.6-3.2h5.4v-1.8l4 2.7-4 2.7v-1.8h-5.4z
    g M4.6 1.6h-5.4v-1.8l-4 2.7 4 2.7v-1.8h5.4z`,
  eye: `
    w M-5.4 0Q0-6.4 5.4 0Q0 6.4-5.4 0z
    --
    n ${oval(0, 0, 2.5)}
    k ${oval(0, 0, 1.3)}`,
  finger: `
    w M-1.1 4a1.1 1.1 0 0 0 2.2 0V.4Q4.6 1.2 4.4-1.6L3.6-4.4h-5.2L-3.6-1.2Q-3.2 .4-1.1-1z
    n ${slab(-2.2, -6, 6.4, 1.8)}`,
  star: `
    g ${star(0, 0.3, 5.2)}`,
  bars: `
    s.9 M-7.5-9v17M-2.6-9v17M2.6-9v17M7.5-9v17
    t1.4 M-8.4-9h16.8M-8.4 8h16.8`,
};

/** @typedef {keyof typeof SPRITES} SpriteName */

/** What each colour's item is: a weapon, armour, magic and an accessory. */
export const WARES = /** @type {const} */ ({
  yellow: "sword",
  orange: "shield",
  green: "potion",
  purple: "ring",
});
