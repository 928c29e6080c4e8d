/** Pointing at a square, which is allowed while the team may talk. */

import { format, gettext } from "../../i18n.js";
import { playSound } from "../../play/sound.js";
import { isolated } from "../../play/words.js";
import { targetOf } from "../model/targets.js";
import { contentsOf } from "../text/describe.js";
import { say } from "../text/text-mode.js";

/** @import { BoardView } from "../board-view.js" */
/** @import { Controls } from "../input/controls.js" */
/** @import { Point } from "../model/types.js" */
/** @import { Session } from "../session.js" */

const FINGER_MS = 3000;

/** @type {(view: BoardView, session: Session) => void} */
export function showFingers(view, session) {
  /** @type {Map<number, {at: Point, name: string}>} Each player has one finger. */
  const fingers = new Map();
  const show = () => view.mark({ fingers: [...fingers.values()] });

  session.connection.listen(({ type, seat, at }) => {
    if (type !== "pointed") return;
    const finger = { at, name: session.players[seat].name };
    fingers.set(seat, finger);
    show();
    playSound("select");
    const values = { name: isolated(finger.name), place: contentsOf(session.state, at) };
    say(format(gettext("%(name)s points at: %(place)s."), values));
    setTimeout(() => {
      if (fingers.get(seat) === finger) fingers.delete(seat);
      show();
    }, FINGER_MS);
  });
}

/** @type {(view: BoardView, session: Session, controls: Controls) => {point: () => void}} */
export function setUpPointing(view, session, controls) {
  showFingers(view, session);
  return {
    /** For the keyboard: at the square that is aimed at, or else at the selected hero. */
    point() {
      const { aim, selected } = controls;
      const at = aim ? targetOf(session.state, aim) : selected && session.state.heroes[selected];
      if (at) session.point(at);
    },
  };
}
