// Parsing a megabyte of Markdown takes seconds, so a long text is cut into chunks that are parsed one by one.
// A cut depends only on the text before it: while a reply streams, every chunk but the last stays as it is.

/** From this length a chunk ends at the next gap between blocks. */
const enough = 4000;
/** From this length it ends at the next line, and the block that was cut is opened again. */
const tooLong = 16_000;

const fenceLine = /^ {0,3}(`{3,}|~{3,})/;
const tableRule = /^[|:\- ]*\|[|:\- ]*\r?\n$/;

/** The lines with their ends. One that is too long comes in pieces. */
function* linesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length;) {
    let end = text.indexOf('\n', start) + 1 || text.length;
    if (end - start > tooLong) {
      const piece = text.slice(start, start + tooLong);
      const whole = piece.isWellFormed() ? tooLong : tooLong - 1;
      end = start + (piece.lastIndexOf(' ') + 1 || whole);
    }
    yield text.slice(start, end);
    start = end;
  }
}

export function splitMarkdown(text: string): string[] {
  if (text.length <= tooLong) return [text];
  const chunks: string[] = [];
  let start = 0;
  let offset = 0;
  let reopening = '';
  let previous = '';
  let fence = '';
  let tableHead = '';

  for (const line of linesOf(text)) {
    const startsBlock = !fence && previous.trim() === '' && /^\S/.test(line);
    if (offset - start >= (startsBlock ? enough : tooLong)) {
      chunks.push(reopening + text.slice(start, offset));
      reopening = fence ? `${fence}\n` : tableHead;
      start = offset;
    }
    const marker = fenceLine.exec(line)?.[1];
    if (marker && !fence) fence = marker;
    else if (marker?.startsWith(fence) && line.trim() === marker) fence = '';
    if (line.trim() === '') tableHead = '';
    else if (!fence && line.length < 1000 && line.includes('-') && tableRule.test(line))
      tableHead ||= previous + line;
    previous = line;
    offset += line.length;
  }
  return [...chunks, reopening + text.slice(start)];
}
