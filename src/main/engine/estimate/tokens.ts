import { withoutEcho, type ChatMessage, type ModelReply } from '../../log/chat.ts';
import type { ModelCall } from '../../log/events.ts';

/** Providers charge from about a hundred to a few thousand, by size. */
export const tokensPerPicture = 1000;
/** What a chat template puts around a message. */
export const tokensPerMessage = 5;

function weightOf(code: number): number {
  if (code >= 0x2e80) return 0.8; // Chinese, Japanese, Korean, and each half of an emoji
  if (code >= 0x400 && code < 0x500) return 0.27; // Cyrillic
  if (code >= 0x80) return 0.5;
  if ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a) return 0.195; // Latin letters
  if (code >= 0x30 && code <= 0x39) return 0.6;
  return code === 0x20 ? 0.15 : 0.65;
}

/** Not rounded, so that the pieces of a text add up. */
export function weighText(text: string): number {
  let tokens = 0;
  for (let index = 0; index < text.length; index++) tokens += weightOf(text.charCodeAt(index));
  return tokens;
}

/** A count by kinds of character, close to that of today's large vocabularies. It needs no table. */
export const guessTokens = (text: string): number => Math.ceil(weighText(text));

const guessJson = (value: unknown): number => (value ? guessTokens(JSON.stringify(value)) : 0);

export function guessPrompt(messages: readonly ChatMessage[], functions: ModelCall['functions']): number {
  let tokens = guessJson(functions);
  for (const { content, functionCalls } of messages) {
    tokens += tokensPerMessage + guessJson(functionCalls?.map(withoutEcho));
    for (const piece of content) tokens += typeof piece === 'string' ? guessTokens(piece) : tokensPerPicture;
  }
  return tokens;
}

/** The server's count, or a guess if it gave none. */
export function replyTokens({ usage, text, reasoning, functionCalls }: ModelReply): number {
  return (
    usage?.completion ??
    guessTokens(text) + guessTokens(reasoning?.text ?? '') + guessJson(functionCalls?.map(withoutEcho))
  );
}
