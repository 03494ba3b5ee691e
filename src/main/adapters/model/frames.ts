// Server-sent events as model servers really write them. A standard parser drops an `error:` field, and a last
// event that lacks its blank line.
import { tryJson } from './wire.ts';

export type StreamFrame =
  | { kind: 'chunk'; json: unknown }
  | { kind: 'error'; body: unknown }
  | { kind: 'garbled'; text: string }
  | { kind: 'done' };

/** Takes the next bytes, or none at the end, and gives the frames that they complete. */
export function createFrameReader(): (bytes: Uint8Array | undefined) => StreamFrame[] {
  const decoder = new TextDecoder();
  let unfinishedLine = '';
  let endedInReturn = false;
  let event = '';
  let data = '';

  function linesOf(bytes: Uint8Array | undefined): string[] {
    if (!bytes) return [unfinishedLine + decoder.decode(), ''];
    const text = decoder.decode(bytes, { stream: true });
    const lines = (endedInReturn ? text.replace(/^\n/, '') : text).split(/\r\n|\n|\r/);
    endedInReturn = text.endsWith('\r');
    lines[0] = unfinishedLine + lines[0];
    unfinishedLine = lines.pop() ?? '';
    return lines;
  }

  function endEvent(): StreamFrame[] {
    const [name, text] = [event, data];
    event = data = '';
    if (text && name === 'error') return [{ kind: 'error', body: text }];
    // Any other word is a keep-alive, but JSON that does not parse may have held a part of the answer.
    return text.startsWith('{') ? [{ kind: 'garbled', text }] : [];
  }

  function readLine(line: string): StreamFrame[] {
    if (!line) return endEvent();
    const colon = line.indexOf(':');
    const [field, value] = [line.slice(0, Math.max(colon, 0)), line.slice(colon + 1).trim()];
    if (field === 'error') return [{ kind: 'error', body: tryJson(value) ?? value }];
    if (field === 'event') event = value;
    if (field !== 'data') return [];
    if (value === '[DONE]') return [...endEvent(), { kind: 'done' }];

    data = data ? `${data}\n${value}` : value;
    const json = tryJson(data);
    if (json === undefined) return [];
    data = '';
    return [event === 'error' ? { kind: 'error', body: json } : { kind: 'chunk', json }];
  }

  return (bytes) => linesOf(bytes).flatMap(readLine);
}
