import type { ChatMessage, Piece } from '../../log/chat.ts';

export const userMessage = (content: Piece[]): ChatMessage => ({ role: 'user', content });

export const assistantMessage = (text: string): ChatMessage => ({ role: 'assistant', content: [text] });
