/** The pixel art. `brush.js` says which colour each letter is, and adds the outlines. */

export const SPRITES = {
  sword: `
    .......ww
    ......wws
    .....wws.
    .g..wws..
    .ggwws...
    ..ggs....
    ..bgg....
    .bb.gg...
    gb.......`,
  shield: `
    wwwwssss
    wwwcdsss
    wccccdds
    wwwcdsss
    wwwcdsss
    .wwcdss.
    ..wwss..
    ...ws...`,
  potion: `
    ...bb...
    ..wwww..
    ...ww...
    ..wwww..
    .wwwwww.
    wclccccw
    wccccdcw
    wccccddw
    .wwwwww.`,
  ring: `
    ..lwcc..
    .lccccd.
    ..cccd..
    ..gccg..
    .gg..gg.
    .g....o.
    .g....o.
    .go..oo.
    ..oooo..`,
  hourglass: `
    bbbbbbbb
    .iiiiii.
    .gggggg.
    ..gggo..
    ...go...
    ...gi...
    ..igii..
    .iiggii.
    .ggggoo.
    bbbbbbbb`,
  camera: `
    wwwwwwww..
    wrwwwwwwki
    wwwwwwwwki
    ssssssss..
    ...t......
    t..t......
    tttt......
    t.........`,
  crystal_ball: `
    ..cccc..
    .clwccc.
    clwccccd
    clcccwcd
    cccccccd
    ccwcccdd
    .cccddd.
    ..gggg..
    .goooog.`,
  padlock: `
    .sss.
    .s.s.
    ggggg
    ggkgg
    ooooo`,
  runner: `
    ....ww.
    ....ww.
    .wwww..
    w..wwww
    ...ww..
    ..wwww.
    www..w.
    .....ww`,
  bell: `
    ...r...
    ..rrr..
    .rwrrr.
    .rwrrr.
    .rrrrr.
    rrrrrrr
    ...g...`,
  bush: `
    ..ffe...
    .fffeee.
    ffefeeee
    feeeeeuu
    eeeefeuu
    .eeeeuu.
    ..uuuu..`,
  arrow: `
    ....cc....
    ...cccc...
    ..cccccc..
    .cccccccc.
    cccccccccc
    ...cccc...
    ...cccc...
    ...cccc...
    ...cccc...`,
  stairs: `
    .......ccc
    .......ccc
    .....ccccc
    .....ccccd
    ...cccccd.
    ...ccccd..
    .cccccd...
    .ccccd....
    ccccd.....`,
  pawn: `
    ...rrr...
    ..rwrrr..
    ..rrrrr..
    ...rrr...
    ..mmmmm..
    ...rrr...
    ...rrr...
    ..rrrrr..
    .rwrrrrr.
    mmmmmmmmm`,
  tick: `
    ......f
    .....ff
    f...ff.
    ff.ff..
    .fff...
    ..f....`,
  cross: `
    rr...rr
    .rr.rr.
    ..rrr..
    .rr.rr.
    rr...rr`,
};

/** @typedef {keyof typeof SPRITES} SpriteName */

/** What each colour's item is: a weapon, armour, magic and an accessory. */
export const WARES = /** @type {const} */ ({
  yellow: "sword",
  orange: "shield",
  green: "potion",
  purple: "ring",
});
