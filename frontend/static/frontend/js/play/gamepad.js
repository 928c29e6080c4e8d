/** Gamepads, which have to be polled. Nothing runs while none is connected. */

/** The standard mapping, by index. The face buttons carry their Xbox names. */
const BUTTONS = "a b x y lb rb lt rt select start ls rs north south west east".split(" ");
// Nearly every pad lists these first, whatever its mapping.
const FACE_BUTTONS = 4;
const STICK_PUSHED = 0.6;
// Lower than the push, so that a stick trembling at the threshold counts once.
const STICK_RELEASED = 0.35;

/** @type {Set<string>} The axes that have been seen at the centre. Others may be stuck. */
const trustedAxes = new Set();
/** @type {Set<string>} */
const pushedAxes = new Set();

/** Browsers may leave `getGamepads` out on plain HTTP. */
function connectedPads() {
  return [...(navigator.getGamepads?.() ?? [])].filter((pad) => pad !== null);
}

/**
 * With another mapping an axis may be a pedal, which reads 0 at first and then rests at one end.
 * So it has to spring back once.
 * @type {(pad: Gamepad, axis: number) => number}
 */
function tiltOf({ index, axes, mapping }, axis) {
  const [name, tilt = 0] = [`${index} ${axis}`, axes[axis]];
  if (Math.abs(tilt) >= STICK_RELEASED) pushedAxes.add(name);
  else if (mapping === "standard" || pushedAxes.has(name)) trustedAxes.add(name);
  return trustedAxes.has(name) ? tilt : 0;
}

/**
 * @param {Gamepad} pad
 * @param {Set<string>} held What was down in the last frame.
 * @returns {string[]}
 */
function pressedOn(pad, held) {
  const known = pad.mapping === "standard" ? BUTTONS : BUTTONS.slice(0, FACE_BUTTONS);
  const names = known.filter((_name, index) => pad.buttons[index]?.pressed);
  const [x, y] = [tiltOf(pad, 0), tiltOf(pad, 1)];
  const pushes = Object.entries({ north: -y, south: y, west: -x, east: x });
  const stillHeld = pushes.find(([way, push]) => held.has(way) && push > STICK_RELEASED);
  const [strongest] = pushes.sort((a, b) => b[1] - a[1]);
  if (stillHeld) names.push(stillHeld[0]);
  else if (strongest[1] > STICK_PUSHED) names.push(strongest[0]);
  return names;
}

/**
 * A held button acts once.
 * @param {Record<string, (held: Set<string>) => void>} bindings By name: `north`, `east`, `south`
 *   and `west` for the D-pad and left stick, `a`, `b`, `x`, `y`, `lb`, `rb`, `lt`, `rt`, `select`,
 *   `start`, `ls` and `rs`. Each is told what else is down.
 */
export function bindGamepad(bindings) {
  /** @type {Set<string>} */
  let held = new Set();
  let request = 0;

  function poll() {
    const pads = connectedPads();
    request = pads.length ? requestAnimationFrame(poll) : 0;
    const before = held;
    held = new Set(pads.flatMap((pad) => pressedOn(pad, before)));
    for (const name of held) if (!before.has(name)) bindings[name]?.(held);
  }

  addEventListener("gamepadconnected", () => {
    if (!request) poll();
  });
  addEventListener("gamepaddisconnected", () => {
    trustedAxes.clear();
    pushedAxes.clear();
  });
  poll();
}
