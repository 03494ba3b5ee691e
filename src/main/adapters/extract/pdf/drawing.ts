// Follows a page's drawing operators. PDF.js's own text content takes as long, and has no lines, pictures or single letters.
import { AnnotationMode, OPS, Util, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { characterOf, symbolFamilyOf } from './characters.ts';
import { turned, type PageContent, type Point } from './glyphs.ts';

type Matrix = [number, number, number, number, number, number];
type Font = { name?: string; fontMatrix?: Matrix; vertical?: boolean; isType3Font?: boolean };
type Shown = number | { unicode: string; width: number; isSpace: boolean; vmetric?: number[] };

export interface Drawing extends PageContent {
  /** From the page's own coordinates to ours. */
  matrix: Matrix;
  /** In square points. */
  pictureArea: number;
  curves: number;
  /** Letters for which their font names no character. */
  unmapped: number;
  /** The same of a symbol font, whose signs recognition could not read either. */
  unknownSigns: number;
}

const identity: Matrix = [1, 0, 0, 1, 0, 0];
const times = (outer: Matrix, inner: Matrix): Matrix => Util.transform(outer, inner) as Matrix;

export const pointAt = (matrix: Matrix, x = 0, y = 0): Point => ({
  x: matrix[0] * x + matrix[2] * y + matrix[4],
  y: matrix[1] * x + matrix[3] * y + matrix[5],
});

/** The text layer of a scan leans a little, line by line. */
function angleOf(x: number, y: number): number {
  const degrees = (Math.atan2(y, x) * 180) / Math.PI;
  const square = Math.round(degrees / 90) * 90;
  return ((Math.abs(degrees - square) < 5 ? square : Math.round(degrees)) + 360) % 360;
}

/** How many numbers follow each of a path's commands: move, line, cubic curve, quadratic curve, close. */
const pathOperands = [2, 2, 6, 4, 0];

class Pen {
  readonly drawing: Drawing;
  state;
  private readonly saved: Pen['state'][] = [];
  private line = identity;
  /** From the start of the line, in the text's own units. */
  private advance = 0;
  private isSpaced = false;

  constructor(drawing: Drawing) {
    this.drawing = drawing;
    const text = {
      font: {} as Font,
      symbolFamily: '',
      size: 0,
      letterGap: 0,
      wordGap: 0,
      stretch: 1,
      leading: 0,
      rise: 0,
    };
    this.state = { matrix: drawing.matrix, ...text };
  }

  save(): void {
    this.saved.push({ ...this.state });
  }

  restore(): void {
    this.state = this.saved.pop() ?? this.state;
  }

  transform(by: Matrix): void {
    const [a, b, c, d] = (this.state.matrix = times(this.state.matrix, by));
    // Pictures are left out of the operators, but each fills one square unit, and nothing else needs so large a unit.
    const unitArea = Math.abs(a * d - b * c);
    if (unitArea > 400) this.drawing.pictureArea += unitArea;
  }

  startLine(matrix: Matrix): void {
    this.line = matrix;
    this.advance = 0;
  }

  moveLine(x: number, y: number): void {
    this.startLine(times(this.line, [1, 0, 0, 1, x, y]));
  }

  show(shown: Shown[]): void {
    const { drawing } = this;
    const { font, symbolFamily, size, letterGap, wordGap, stretch, rise } = this.state;
    const matrix = times(this.state.matrix, this.line);
    const [across, up] = [Math.hypot(matrix[0], matrix[1]), Math.hypot(matrix[2], matrix[3])];
    const sign = Math.sign(size);
    const angle = font.vertical
      ? angleOf(-matrix[2], -matrix[3])
      : angleOf(sign * matrix[0], sign * matrix[1]);
    const unit = size * (font.fontMatrix?.[0] ?? 0.001);
    for (const item of shown) {
      if (typeof item === 'number') {
        this.advance -= (item * size * (font.vertical ? -1 : stretch)) / 1000;
        continue;
      }
      const width = unit * (font.vertical ? -(item.vmetric?.[0] ?? -item.width) : item.width * stretch);
      const at = font.vertical
        ? pointAt(matrix, -0.3 * size, -this.advance)
        : pointAt(matrix, this.advance, rise);
      this.advance += width + (letterGap + (item.isSpace ? wordGap : 0)) * stretch;
      if (Math.abs(at.x) > drawing.width / 2 + 5 || Math.abs(at.y) > drawing.height / 2 + 5) continue;
      const character = characterOf(item.unicode, symbolFamily);
      const text = character ?? '□';
      if (character === undefined) drawing[symbolFamily ? 'unknownSigns' : 'unmapped'] += 1;
      if (text) {
        const { x, y } = turned(at, -angle);
        const length = Math.abs(width * across);
        // A font that the page draws for itself has units of its own, so its stated size can mean nothing.
        const height = Math.max(Math.abs(size * up), font.isType3Font ? 1.5 * length : 0.1);
        // Spaced-out capitals are still one word.
        const tracking = Math.min(letterGap * stretch * across, 0.3 * height);
        drawing.glyphs.push({
          text,
          x,
          y,
          width: length + tracking,
          size: height,
          angle,
          isSpaced: this.isSpaced,
        });
      }
      this.isSpaced = !text;
    }
  }

  paint(path: ArrayLike<number>): void {
    let points: Point[] = [];
    for (let at = 0; at < path.length;) {
      const command = path[at] ?? 0;
      const operands = pathOperands[command] ?? 0;
      at += operands + 1;
      if (command === 0) {
        this.addRule(points);
        points = [];
      }
      if (operands > 2) this.drawing.curves += 1;
      if (operands > 0) points.push(pointAt(this.state.matrix, path[at - 2], path[at - 1]));
    }
    this.addRule(points);
  }

  /** A line, or a rectangle as thin as one. */
  private addRule(points: Point[]): void {
    if (points.length < 2 || points.length > 5) return;
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const from = { x: Math.min(...xs), y: Math.min(...ys) };
    const to = { x: Math.max(...xs), y: Math.max(...ys) };
    const sides = [to.x - from.x, to.y - from.y];
    if (Math.min(...sides) < 2 && Math.max(...sides) > 2) this.drawing.rules.push([from, to]);
  }
}

type Operands = Record<number, (pen: Pen, operands: never) => unknown>;

const operators: Operands = {
  [OPS.save]: (pen) => pen.save(),
  [OPS.restore]: (pen) => pen.restore(),
  [OPS.transform]: (pen, matrix: Matrix) => pen.transform(matrix),
  [OPS.paintFormXObjectBegin]: (pen, [matrix]: [Matrix | null]) => {
    pen.save();
    if (matrix) pen.transform(matrix);
  },
  [OPS.paintFormXObjectEnd]: (pen) => pen.restore(),
  [OPS.beginText]: (pen) => pen.startLine(identity),
  [OPS.setTextMatrix]: (pen, [matrix]: [Matrix]) => pen.startLine(matrix),
  [OPS.moveText]: (pen, [x, y]: [number, number]) => pen.moveLine(x, y),
  [OPS.setLeadingMoveText]: (pen, [x, y]: [number, number]) => {
    pen.state.leading = -y;
    pen.moveLine(x, y);
  },
  [OPS.nextLine]: (pen) => pen.moveLine(0, -pen.state.leading),
  [OPS.setLeading]: (pen, [leading]: [number]) => (pen.state.leading = leading),
  [OPS.setCharSpacing]: (pen, [gap]: [number]) => (pen.state.letterGap = gap),
  [OPS.setWordSpacing]: (pen, [gap]: [number]) => (pen.state.wordGap = gap),
  [OPS.setHScale]: (pen, [percent]: [number]) => (pen.state.stretch = percent / 100),
  [OPS.setTextRise]: (pen, [rise]: [number]) => (pen.state.rise = rise),
  [OPS.showText]: (pen, [shown]: [Shown[]]) => pen.show(shown),
  [OPS.constructPath]: (pen, [painting, [path]]: [number, [ArrayLike<number> | null]]) => {
    if (path && painting !== OPS.endPath) pen.paint(path);
  },
};

function fontChosenBy(operator: number, operands: unknown[]): [id: string, size: number] | undefined {
  if (operator === OPS.setFont) return operands as [string, number];
  if (operator !== OPS.setGState) return undefined;
  return (operands[0] as [string, [string, number]][]).find(([key]) => key === 'Font')?.[1];
}

export async function drawingOf(page: PDFPageProxy): Promise<Drawing> {
  const { width, height, transform } = page.getViewport({ scale: 1 });
  const matrix = times([1, 0, 0, 1, -width / 2, -height / 2], transform as Matrix);
  const pen = new Pen({
    width,
    height,
    matrix,
    glyphs: [],
    rules: [],
    pictureArea: 0,
    curves: 0,
    unmapped: 0,
    unknownSigns: 0,
  });
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  for (const [index, operator] of fnArray.entries()) {
    const operands = argsArray[index] as unknown[];
    operators[operator]?.(pen, operands as never);
    const chosen = fontChosenBy(operator, operands);
    if (!chosen) continue;
    const [id, size] = chosen;
    if (!page.commonObjs.has(id)) await new Promise((loaded) => page.commonObjs.get(id, loaded));
    const font = page.commonObjs.get(id) as Font;
    Object.assign(pen.state, { font, symbolFamily: symbolFamilyOf(font.name), size });
  }
  return pen.drawing;
}
