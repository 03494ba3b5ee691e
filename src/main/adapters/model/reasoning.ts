import type { ReplyDelta } from '../../log/chat.ts';
import { createStreamMask, overlap } from './mask.ts';

const opening = '<think>';
const closing = '</think>';

/** Sets a `<think>` block apart from the answer. Some chat templates write the opening tag themselves. */
export function splitThinking(content: string): { text: string; thinking: string } {
  const trimmed = content.trimStart();
  if (trimmed.startsWith(opening)) {
    const end = trimmed.indexOf(closing);
    if (end < 0) return { text: '', thinking: trimmed.slice(opening.length).trim() };
    return {
      text: trimmed.slice(end + closing.length).trimStart(),
      thinking: trimmed.slice(opening.length, end).trim(),
    };
  }
  const loneClosing = /^[ \t]*<\/think>[ \t]*$/m.exec(content);
  const before = content.slice(0, loneClosing?.index ?? 0);
  if (!loneClosing || before.includes(opening)) return { text: content, thinking: '' };
  return { text: content.slice(before.length + loneClosing[0].length).trimStart(), thinking: before.trim() };
}

/**
 * The same for a reply that is still coming. What precedes a lone closing tag has been shown as text by then, and
 * only the whole reply puts that right.
 */
function createThinkingSplitter(): (piece: string, isLast: boolean) => Required<ReplyDelta> {
  let place: 'start' | 'thinking' | 'gap' | 'answer' = 'start';
  let held = '';
  return (piece, isLast) => {
    let text = held + piece;
    let reasoning = '';
    held = '';
    if (place === 'start') {
      const trimmed = text.trimStart();
      if (trimmed.startsWith(opening)) [place, text] = ['thinking', trimmed.slice(opening.length)];
      else if (opening.startsWith(trimmed) && !isLast) [held, text] = [text, ''];
      else place = 'answer';
    }
    if (place === 'thinking') {
      const end = text.indexOf(closing);
      reasoning = text.slice(0, end < 0 ? text.length - (isLast ? 0 : overlap(text, closing)) : end);
      if (end < 0) [held, text] = [text.slice(reasoning.length), ''];
      else [place, text] = ['gap', text.slice(end + closing.length)];
    }
    if (place === 'gap') {
      text = text.trimStart();
      if (text) place = 'answer';
    }
    return { text, reasoning };
  };
}

export type LiveView = (content: string, reasoning: string, isLast?: boolean) => void;

/** Turns what a server streams into what may be shown. */
export function createLiveView(keys: readonly string[], onDelta: (delta: ReplyDelta) => void): LiveView {
  const split = createThinkingSplitter();
  const [maskText, maskReasoning] = [createStreamMask(keys), createStreamMask(keys)];
  return (content, reasoningField, isLast = false) => {
    const parts = split(content, isLast);
    const text = maskText(parts.text, isLast);
    const reasoning = maskReasoning(reasoningField + parts.reasoning, isLast);
    if (text || reasoning) onDelta({ ...(text && { text }), ...(reasoning && { reasoning }) });
  };
}
