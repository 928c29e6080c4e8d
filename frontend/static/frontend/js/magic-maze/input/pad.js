/** The dock as a controller: it fills the phone, and its player's eyes stay on the shared screen. */

import { part } from "../../dom.js";
import { buzz, controllerAt, seatColour } from "../../play/controller.js";
import { isDirection, same } from "../../play/grid.js";
import { hush } from "../../play/sound.js";
import { isOver } from "../../play/status.js";
import { showBriefly } from "../hud/notices.js";
import { onChange, showOnly } from "../hud/parts.js";
import { ACTIONS, COLOURS } from "../model/constants.js";
import { choiceFor, DEAD_ZONE } from "./aiming.js";

/** @import { Act, Action, Point } from "../model/types.js" */
/** @import { Session } from "../session.js" */
/** @import { Controls } from "./controls.js" */

// Within the server's limit of ten a second.
const AIM_EVERY_MS = 120;
const REFUSAL_MS = 2200;
const BUZZES = { press: 12, notch: 8, refusal: [40, 50, 40], newHand: [70, 70, 70, 70, 70] };

/** @type {(session: Session) => (act: Act | null) => void} The last of a flurry is always sent. */
function aimSender(session) {
  /** @type {Act | null} */
  let latest = null;
  let [sent, isResting] = ["null", false];
  function send() {
    isResting = sent !== JSON.stringify(latest);
    if (!isResting) return;
    sent = JSON.stringify(latest);
    session.connection.send({ type: "aim", act: latest }, 0);
    setTimeout(send, AIM_EVERY_MS);
  }
  return (act) => {
    latest = act;
    if (!isResting) send();
  };
}

/**
 * @param {HTMLElement} root With the lobby's id in `data-lobby`.
 * @param {Session} session
 * @param {Controls} controls
 */
export function setUpPad(root, session, controls) {
  const wanted = controllerAt(root.dataset.lobby ?? "");
  const isOn = () => wanted.on && session.seat !== null && !isOver(session.state);
  const sendAim = aimSender(session);
  /** @type {{pointer: number, action: Action, choices: Act[], from: Point, isDrag: boolean} | undefined} */
  let held;

  /**
   * A finger acts as it lands, also beside another one. A key or a screen reader still clicks.
   * @type {(name: string, press: (event: PointerEvent) => void) => void}
   */
  function onTouch(name, press) {
    part(name).addEventListener("pointerdown", (event) => {
      if (!isOn() || event.button !== 0 || part(name).matches(":disabled")) return;
      buzz(BUZZES.press);
      press(event);
    });
    // Or Chrome would take a quick drag for a fling, and the next tap anywhere for its end.
    part(name).addEventListener("touchstart", (touch) => isOn() && touch.preventDefault(), {
      passive: false,
    });
    const swallow = (/** @type {MouseEvent} */ click) => {
      if (isOn() && click.detail) click.stopImmediatePropagation();
    };
    part(name).addEventListener("click", swallow, { capture: true });
  }

  for (const hero of COLOURS) {
    onTouch(hero, () => {
      held = undefined;
      controls.select(hero);
    });
  }
  for (const action of ACTIONS) {
    onTouch(action, ({ pointerId, clientX, clientY }) => {
      const choices = controls.choices(action);
      if (choices.length < 2) return controls.use(action);
      part(action).setPointerCapture(pointerId);
      held = { pointer: pointerId, action, choices, from: [clientX, clientY], isDrag: false };
    });
  }
  root.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (held?.pointer !== pointerId) return;
    /** @type {Point} */
    const drag = [clientX - held.from[0], clientY - held.from[1]];
    held.isDrag ||= Math.hypot(...drag) >= DEAD_ZONE;
    if (held.isDrag) aimAt(choiceFor(held.choices, drag));
  });
  const aimAt = (/** @type {Act | null} */ act) => {
    if (`${act?.to}` === `${controls.aim?.to}`) return;
    controls.aimAt(act);
    if (controls.aim) buzz(BUZZES.notch);
  };
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    root.addEventListener(type, ({ pointerId }) => {
      if (held?.pointer !== pointerId) return;
      const { action, choices, isDrag } = held;
      held = undefined;
      if (type === "pointercancel") controls.aimAt(null);
      else if (!isDrag) controls.use(action);
      else if (controls.aim) controls.confirm();
      else if (!controls.choices(action).some(({ from }) => same(from, choices[0].from)))
        buzz(BUZZES.refusal); // somebody else has moved the hero
      update();
    });
  }
  part("pad-confirm").addEventListener("click", () => controls.confirm());
  for (const name of ["controller", "show-board"]) {
    part(name).addEventListener("click", () => wanted.toggle());
  }
  wanted.addEventListener("change", update);

  let isFirstHand = true;
  const feelHand = onChange((/** @type {Action[]} */ hand) => {
    if (!isFirstHand && isOn()) buzz(BUZZES.newHand);
    isFirstHand = false;
    part("dock").dataset.actions = String(hand.length + Number(session.state.rules.solo_cards));
  });

  function update() {
    const { selected, aim } = controls;
    root.toggleAttribute("data-controller", isOn());
    root.style.setProperty("--mark", seatColour(session.seat ?? 0));
    hush(wanted.on);
    part("controller").hidden = wanted.on;
    part("pad-confirm").hidden = !aim || !!held;
    const move = session.state.rules.slides && session.hand.some(isDirection) ? "slide" : "step";
    showOnly(part("pad-note"), held?.isDrag ? "aim" : selected ? move : "pick");
    feelHand(session.hand);
    sendAim(isOn() ? aim : null);
  }

  return {
    update,
    isOn,
    /** @param {string} message */
    refuse(message) {
      buzz(BUZZES.refusal);
      showBriefly(part("pad-refusal"), message, REFUSAL_MS);
    },
  };
}
