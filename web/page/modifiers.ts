// The extended modifiers of java.awt.event.InputEvent.

export const Modifier = {
  shift: 1 << 6,
  control: 1 << 7,
  alt: 1 << 9,
  button1: 1 << 10,
  button2: 1 << 11,
  button3: 1 << 12,
};

/** Command counts as Control, for which applets' shortcuts were written. AltGr only chooses a character. */
export function keyModifiers(event: MouseEvent | KeyboardEvent): number {
  const shift = event.shiftKey ? Modifier.shift : 0;
  if (event.getModifierState("AltGraph")) return shift;
  return shift | (event.ctrlKey || event.metaKey ? Modifier.control : 0) | (event.altKey ? Modifier.alt : 0);
}
