import type { RequestBody } from './request-body.ts';

/**
 * Turns request bodies into JSON bytes. A prompt repeats nearly all of the one before it, and joining, escaping and
 * encoding that text again would be the largest cost of a call, so the last request's pieces are kept as bytes.
 */
export function createBodyEncoder(): (body: RequestBody) => Buffer {
  let lastPieces = new Map<string, Buffer>();

  return ({ messages, ...parameters }) => {
    const pieces = new Map<string, Buffer>();
    function escaped(piece: string): Buffer {
      const bytes = lastPieces.get(piece) ?? Buffer.from(JSON.stringify(piece).slice(1, -1));
      pieces.set(piece, bytes);
      return bytes;
    }

    const encodedMessages = messages.flatMap((message, index) => [
      index > 0 ? ',' : '',
      ...('pieces' in message
        ? [`{"role":"${message.role}","content":"`, ...message.pieces.map(escaped), '"}']
        : [JSON.stringify(message)]),
    ]);
    lastPieces = pieces;
    const parts = ['{"messages":[', ...encodedMessages, '],', JSON.stringify(parameters).slice(1)];
    return Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part) : part)));
  };
}
