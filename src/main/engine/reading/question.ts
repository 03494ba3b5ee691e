// A step's question with a gap where its files go, so that it can be asked with more or less of them.
import { chooseSettings } from '../../chain/model-settings.ts';
import type { ChatMessage, ModelReply, Piece, PromptPosition } from '../../log/chat.ts';
import type { RequestReading } from '../../log/events.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import { guessPrompt } from '../estimate/tokens.ts';
import { isFileSlot, wholeMessages, type PromptMessage, type PromptPiece } from '../prompts/messages.ts';
import type { RunInputs, ShownFile } from '../run-inputs.ts';
import type { ModelQuestion } from '../step-context.ts';
import { promptRoom, windowOf } from './room.ts';

/** One request, as it is recorded and sent. */
export interface ReadyQuestion extends ModelQuestion {
  messages: ChatMessage[];
  reading?: RequestReading;
  /** The last piece that other steps' prompts begin with too. */
  sharedUpTo?: PromptPosition;
}

export type Send = (question: ReadyQuestion) => Promise<ModelReply>;

/** What a request holds of the files. Without `pieces` it holds them whole. */
export interface Shown {
  pieces?: Piece[];
  reading?: RequestReading;
}

export interface FileQuestion {
  files: ShownFile[];
  model: string;
  /** The message that holds the first file. A question that follows up on another has the same one. */
  opening: PromptMessage | undefined;
  /** The tokens that the rest of the prompt, and the reply, leave for the files. */
  room: number;
  sizeOf: (pieces: Piece[]) => number;
  wholeSize: () => number;
  noRoom: () => RepriseError;
  ask: (shown: Shown) => Promise<ModelReply>;
  /** For a reply that will be joined with others: plain text, since a schema would make the model fill in what it has not seen. */
  askInterim: (purpose: Message, shown: Shown) => Promise<ModelReply>;
}

function lastPosition(
  messages: readonly ChatMessage[],
  matches: (piece: Piece) => boolean,
): PromptPosition | undefined {
  const index = messages.findLastIndex(({ content }) => content.some(matches));
  const piece = messages[index]?.content.findLastIndex(matches);
  return piece === undefined ? undefined : { message: index, piece };
}

export function openQuestion(question: ModelQuestion, inputs: RunInputs, send: Send): FileQuestion {
  const slots = question.messages.flatMap(({ content }) => content.filter(isFileSlot));
  const settings = chooseSettings(question.settings, inputs.model);
  const scale = inputs.measures?.tokenScale ?? 1;
  const sizeOf = (content: Piece[]): number => scale * guessPrompt([{ role: 'user', content }], undefined);
  const wholePieces = slots.flatMap(({ whole }) => whole);

  function messagesWith(pieces: Piece[]): ChatMessage[] {
    const fill = (piece: PromptPiece): Piece[] => {
      if (!isFileSlot(piece)) return [piece];
      return piece === slots[0] ? pieces : [];
    };
    return question.messages.map((held) => ({ ...held, content: held.content.flatMap(fill) }));
  }

  function ready({ pieces, reading }: Shown): ReadyQuestion {
    const messages = pieces ? messagesWith(pieces) : wholeMessages(question.messages);
    const isAlikeInSteps = !pieces || reading?.part;
    // A section ends in a blank line, which any other does too.
    const last = (pieces ?? wholePieces).findLast((piece) => piece !== '\n\n') ?? inputs.input;
    const sharedUpTo = isAlikeInSteps ? lastPosition(messages, (piece) => piece === last) : undefined;
    return { ...question, messages, reading, sharedUpTo };
  }

  const request = question.purpose;
  let room: number | undefined;
  return {
    files: [...new Set(slots.map(({ file }) => file))],
    model: settings.model,
    opening: question.messages.find(({ content }) => content.some(isFileSlot)),
    get room() {
      return (room ??=
        promptRoom(inputs, settings) - scale * guessPrompt(messagesWith([]), question.functions));
    },
    sizeOf,
    wholeSize: () => sizeOf(wholePieces),
    noRoom: () =>
      new RepriseError('no-room-for-files', {
        model: settings.model,
        window: windowOf(inputs, settings.model),
      }),
    ask: (shown) => send(ready(shown)),
    askInterim: (purpose, shown) =>
      send({
        ...ready(shown),
        purpose: request.code === 'answer' ? purpose : message('within-request', { request, purpose }),
        outputSchema: undefined,
        functions: undefined,
      }),
  };
}
