// What is on a page, before it is put in order. Lengths are in points from the middle of the page as it is shown, y down.

export interface Point {
  x: number;
  y: number;
}

/** A letter, or a whole recognised word. `x` and `y` begin its baseline, on a page turned so that it reads level. */
export interface Glyph extends Point {
  text: string;
  width: number;
  size: number;
  /** Degrees clockwise. */
  angle: number;
  /** A space was drawn before it. */
  isSpaced: boolean;
}

/** A thin line, which may strike text out. */
export type Rule = [from: Point, to: Point];

export interface PageContent {
  width: number;
  height: number;
  glyphs: Glyph[];
  rules: Rule[];
}

/** In fractions of the page as it is shown, from its top left corner. */
export interface PageRectangle {
  left: number;
  top: number;
  width: number;
  height: number;
}

export function turned({ x, y }: Point, degrees: number): Point {
  if (degrees === 0) return { x, y };
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

export const endOf = ({ x, width }: Glyph): number => x + width;

export function rectangleOf(glyph: Glyph, page: PageContent): PageRectangle {
  const corners = [glyph.x, endOf(glyph)].flatMap((x) =>
    [glyph.y - 0.85 * glyph.size, glyph.y + 0.25 * glyph.size].map((y) => turned({ x, y }, glyph.angle)),
  );
  const xs = corners.map(({ x }) => x / page.width + 0.5);
  const ys = corners.map(({ y }) => y / page.height + 0.5);
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

export function enclosing(one: PageRectangle, other: PageRectangle): PageRectangle {
  const [left, top] = [Math.min(one.left, other.left), Math.min(one.top, other.top)];
  const right = Math.max(one.left + one.width, other.left + other.width);
  const bottom = Math.max(one.top + one.height, other.top + other.height);
  return { left, top, width: right - left, height: bottom - top };
}
