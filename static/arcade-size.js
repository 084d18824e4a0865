/** The columns and rows in which the arcade lays itself out. The page fits its text to them. */

const MIN_WIDE_PIXELS = 600;
const FINGER_PIXELS = 25;

/** @param {{width: number, height: number, isTouch: boolean}} space In CSS pixels. */
export function arcadeSize({ width, height, isTouch }) {
  const fitting = Math.floor(height / FINGER_PIXELS);
  if (width < MIN_WIDE_PIXELS) return { cols: 40, rows: Math.min(Math.max(fitting, 21), 24) };
  return { cols: 80, rows: fitting < (isTouch ? 21 : 16) ? 20 : 24 };
}
