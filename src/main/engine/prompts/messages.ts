import type { ChatMessage, Piece } from '../../log/chat.ts';
import type { ShownFile } from '../run-inputs.ts';

/** Where a prompt shows a file. If the file does not fit, a part or some passages go here in place of `whole`. */
export interface FileSlot {
  file: ShownFile;
  whole: Piece[];
}

export type PromptPiece = Piece | FileSlot;
export type PromptMessage = ChatMessage<PromptPiece>;

export const isFileSlot = (piece: PromptPiece): piece is FileSlot =>
  typeof piece === 'object' && 'file' in piece;

export const wholePieces = (content: readonly PromptPiece[]): Piece[] =>
  content.flatMap((piece) => (isFileSlot(piece) ? piece.whole : piece));

export const wholeMessages = (messages: readonly PromptMessage[]): ChatMessage[] =>
  messages.map((message) => ({ ...message, content: wholePieces(message.content) }));

export const userMessage = <Content extends PromptPiece = Piece>(
  content: Content[],
): ChatMessage<Content> => ({ role: 'user', content });

export const assistantMessage = (text: string): ChatMessage => ({ role: 'assistant', content: [text] });
