// Makes small PDFs, typed and scanned.
import { createCanvas, GlobalFonts, type Canvas } from '@napi-rs/canvas';
import { fileURLToPath } from 'node:url';

export interface TestPage {
  /** Drawing operators. The fonts are `/F`, and `/W` for Wingdings. */
  draws?: string;
  /** Fills the page. */
  picture?: Canvas;
  /** More entries of the page's dictionary. */
  entries?: string;
}

/** Where Debian's tesseract-ocr-rus puts it. */
export const russianData = '/usr/share/tesseract-ocr/5/tessdata/rus.traineddata';

const [width, height] = [420, 300];

/** Operators that print text with its baseline `y` points from the top. */
export const print = (x: number, y: number, text: string, size = 10): string =>
  `BT /F ${size} Tf ${x} ${height - y} Td (${text.replace(/[()]/g, '\\$&')}) Tj ET\n`;

const stream = (content: string, entries = ''): string =>
  `<< ${entries} /Length ${content.length} >>\nstream\n${content}\nendstream`;

export function pdfOf(pages: TestPage[], catalogue = ''): Buffer {
  const objects = [
    `<< /Type /Catalog /Pages 2 0 R ${catalogue} >>`,
    '',
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>',
  ];
  const add = (object: string): string => `${objects.push(object)} 0 R`;
  const addPicture = (picture: Canvas): string =>
    add(
      stream(
        picture.toBuffer('image/jpeg').toString('latin1'),
        `/Subtype /Image /Width ${picture.width} /Height ${picture.height} /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode`,
      ),
    );
  const kids = pages.map(({ draws = '', picture, entries = '' }) => {
    const pictures = picture ? `/XObject << /P ${addPicture(picture)} >>` : '';
    const content = add(stream(`${picture ? `q ${width} 0 0 ${height} 0 0 cm /P Do Q\n` : ''}${draws}`));
    const resources = `/Resources << /Font << /F 3 0 R /W << /Type /Font /Subtype /TrueType /BaseFont /Wingdings /Encoding /WinAnsiEncoding >> >> ${pictures} >>`;
    return add(`<< /Type /Page /Parent 2 0 R ${resources} /Contents ${content} ${entries} >>`);
  });
  objects[1] = `<< /Type /Pages /Kids [${kids.join(' ')}] /Count ${kids.length} /MediaBox [0 0 ${width} ${height}] >>`;
  let file = '%PDF-1.7\n';
  const offsets = objects.map((object, index) => {
    const offset = file.length;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, '0')} 00000 n \n`;
  });
  const size = objects.length + 1;
  const table = `xref\n0 ${size}\n0000000000 65535 f \n${offsets.join('')}`;
  return Buffer.from(
    `${file}${table}trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`,
    'latin1',
  );
}

GlobalFonts.registerFromPath(
  fileURLToPath(import.meta.resolve('pdfjs-dist/standard_fonts/LiberationSans-Regular.ttf')),
  'Scanned',
);

/** A picture of a page with these lines, turned clockwise by `degrees`. */
export function scanOf(lines: string[], degrees = 0): Canvas {
  const scale = 3;
  const canvas = createCanvas(width * scale, height * scale);
  const context = canvas.getContext('2d');
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(scale, scale);
  context.translate(width / 2, height / 2);
  context.rotate((degrees * Math.PI) / 180);
  context.fillStyle = 'black';
  context.font = '12px Scanned';
  for (const [index, line] of lines.entries()) context.fillText(line, -130, -60 + 20 * index);
  return canvas;
}
