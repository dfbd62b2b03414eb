// The mouse, a pen or the first finger, as AWT's mouse.
import { keyModifiers, Modifier } from "./modifiers.ts";
import type { Send } from "./protocol.ts";

/** The ids of java.awt.event.MouseEvent. */
const MouseId = { pressed: 501, released: 502, moved: 503, exited: 505, wheel: 507 };

/** In the order of AWT's button numbers, which start at 1. */
const buttons = [
  { domMask: 1, modifier: Modifier.button1 },
  { domMask: 4, modifier: Modifier.button2 },
  { domMask: 2, modifier: Modifier.button3 },
];

const multiClickMs = 500;
/** How far apart the presses of a double click may be. A finger that stays this close has not dragged either. */
const slackOf = (event: PointerEvent) => (event.pointerType === "touch" ? 12 : 4);
const distance = (from: MouseEvent, to: MouseEvent) => Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY);
const pixelsPerNotch = 100;
const linesPerNotch = 3;

/** The wheel scrolls the page too, unless `wantsWheel` says otherwise. */
export function listenToPointer(element: HTMLElement, surface: number, send: Send, wantsWheel: () => boolean): void {
  let held = 0;
  let clicks = 0;
  let lastPress: { event: PointerEvent; button: number } | undefined;
  /** The press of a finger that has yet to move. */
  let resting: PointerEvent | undefined;
  let notches = 0;

  const report = (event: MouseEvent, id: number, button: number, amount: number) => {
    const box = element.getBoundingClientRect();
    // The page may have scaled the element with a transform.
    const x = Math.floor(((event.clientX - box.x) * element.offsetWidth) / box.width);
    const y = Math.floor(((event.clientY - box.y) * element.offsetHeight) / box.height);
    send("pointer", surface, x, y, box.x, box.y, id, button, keyModifiers(event) | held, amount);
  };

  const countClick = (event: PointerEvent, button: number) => {
    const continues =
      lastPress?.button === button &&
      event.timeStamp - lastPress.event.timeStamp < multiClickMs &&
      distance(lastPress.event, event) < slackOf(event);
    clicks = continues ? clicks + 1 : 1;
    lastPress = { event, button };
  };

  /** A second button comes as a move, so presses and releases are found by comparing the buttons that are down. */
  const reportButtons = (event: PointerEvent): boolean => {
    const before = held;
    buttons.forEach(({ domMask, modifier }, index) => {
      const isDown = (event.buttons & domMask) !== 0;
      if (isDown === ((held & modifier) !== 0)) return;
      held ^= modifier;
      if (isDown) countClick(event, index + 1);
      report(event, isDown ? MouseId.pressed : MouseId.released, index + 1, clicks);
    });
    return held !== before;
  };

  const onPrimary = (
    type: `pointer${"down" | "move" | "up" | "cancel" | "leave"}`,
    act: (event: PointerEvent) => void,
  ) => element.addEventListener(type, (event) => event.isPrimary && act(event));

  onPrimary("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    // A finger arrives without moving there, and applets learn where the mouse is from its moves.
    resting = event.pointerType === "touch" ? event : undefined;
    if (resting) report(event, MouseId.moved, 0, 0);
    reportButtons(event);
  });
  onPrimary("pointermove", (event) => {
    if (resting && distance(resting, event) < slackOf(event) / 2) return;
    resting = undefined;
    if (held === 0 || !reportButtons(event)) report(event, MouseId.moved, 0, 0);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    onPrimary(type, (event) => {
      resting = undefined;
      reportButtons(event);
    });
  }
  // A tap with a second finger is a right click where the first rests.
  element.addEventListener("pointerup", (event) => {
    if (event.isPrimary || !resting) return;
    held = 0;
    report(resting, MouseId.released, 1, 1);
    held = Modifier.button3;
    report(resting, MouseId.pressed, 3, 1);
    held = 0;
    report(resting, MouseId.released, 3, 1);
  });
  onPrimary("pointerleave", (event) => report(event, MouseId.exited, 0, 0));

  // The browser would otherwise move the focus off the hidden field, select text or open its own menu.
  for (const type of ["mousedown", "contextmenu"]) element.addEventListener(type, (event) => event.preventDefault());

  element.addEventListener(
    "wheel",
    (event) => {
      if (event.ctrlKey) return;
      if (wantsWheel()) event.preventDefault();
      notches += event.deltaY / [pixelsPerNotch, linesPerNotch, 1][event.deltaMode];
      const whole = Math.round(notches);
      notches -= whole;
      if (whole !== 0) report(event, MouseId.wheel, 0, whole);
    },
    { passive: false },
  );
}
