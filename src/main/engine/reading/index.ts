// Every request of every step passes through here, and is sent with as much of its files as the run's way of reading
// allows. A step type only has to put the files into its prompt with `showInput` or `showSource`.
import type { Chain } from '../../chain/chain.ts';
import type { ModelReply } from '../../log/chat.ts';
import type { Portion } from '../../reading/excerpts.ts';
import { cutIntoParts } from '../../reading/parts.ts';
import { isTooLong } from '../ports/model.ts';
import type { PassagePort } from '../ports/passages.ts';
import type { PromptMessage } from '../prompts/messages.ts';
import { taskText, type RunInputs, type ShownFile } from '../run-inputs.ts';
import type { ModelQuestion } from '../step-context.ts';
import { filesRead, lacksPages } from './files.ts';
import { askOfReplies, readParts, type PartsDesk, type PartsRead } from './parts.ts';
import { openQuestion, type FileQuestion, type Send } from './question.ts';
import { filesRoom, partSize, scaledCounter, smallestPortion } from './room.ts';
import { showPassages } from './wording.ts';

/** The parts of some files for a model, cut once for a whole run. Undefined if its window is too small for any. */
export type PartCutter = (files: readonly ShownFile[], model: string) => Portion[] | undefined;

export function createPartCutter(inputs: RunInputs, top: Chain): PartCutter {
  const known = new Map<string, Portion[] | undefined>();
  return (files, model) => {
    const key = JSON.stringify([model, ...files.map(({ name }) => name)]);
    if (!known.has(key)) {
      const count = scaledCounter(inputs.measures?.tokenScale);
      known.set(key, cutIntoParts(files, partSize(inputs, top, model), count));
    }
    return known.get(key);
  };
}

export interface Reader extends Pick<PartsDesk, 'inTurn'> {
  inputs: RunInputs;
  partsOf: PartCutter;
  choosePassages: PassagePort;
  /** The step's own words, which choose passages together with the task. */
  subject: () => string;
  send: Send;
  signal: AbortSignal;
}

function askWhole(question: FileQuestion): Promise<ModelReply> {
  const { files } = question;
  return question.ask(files.some(lacksPages) ? { reading: { way: 'whole', files: filesRead(files) } } : {});
}

async function askOfPassages(question: FileQuestion, most: number, reader: Reader): Promise<ModelReply> {
  const { inputs, signal } = reader;
  const { files, sizeOf } = question;
  const scale = inputs.measures?.tokenScale ?? 1;
  const query = `${taskText(inputs)}\n${reader.subject()}`;
  const room = question.room - sizeOf(showPassages('', inputs.language));
  if (room < smallestPortion) throw question.noRoom();
  for (let tokens = Math.min(most, room); ;) {
    const passages = await reader.choosePassages(files, query, Math.floor(tokens / scale), signal);
    if (!passages.text) throw question.noRoom();
    try {
      return await question.ask({
        pieces: showPassages(passages.text, inputs.language),
        reading: { way: 'passages', files: filesRead(files, passages) },
      });
    } catch (error) {
      tokens = sizeOf([passages.text]) / 2;
      if (!isTooLong(error) || tokens < smallestPortion) throw error;
    }
  }
}

/** The `askModel` of one step. */
export function createFileReader(reader: Reader): (question: ModelQuestion) => Promise<ModelReply> {
  const { inputs } = reader;
  const desk = { language: inputs.language, inTurn: reader.inTurn };
  /** A repair or a review goes on from the replies for the parts, instead of reading them all again. */
  const alreadyRead = new WeakMap<PromptMessage, PartsRead>();

  async function askDivisible(question: FileQuestion, opening: PromptMessage): Promise<ModelReply> {
    const earlier = alreadyRead.get(opening);
    if (earlier) return askOfReplies(earlier, question, desk);

    const size = question.wholeSize();
    let room = filesRoom(inputs, question.room);
    if (size <= Math.max(room, smallestPortion)) {
      try {
        return await askWhole(question);
      } catch (error) {
        if (!isTooLong(error) || size <= smallestPortion) throw error;
        room = size / 2;
      }
    }
    if (inputs.reading === 'passages') return askOfPassages(question, room, reader);

    const parts = reader.partsOf(question.files, question.model);
    if (!parts) throw question.noRoom();
    const read = { question, replies: await readParts(parts, question, desk), rounds: 0 };
    alreadyRead.set(opening, read);
    return askOfReplies(read, question, desk);
  }

  return (asked) => {
    const question = openQuestion(asked, inputs, reader.send);
    const { reading = 'whole' } = inputs;
    return reading === 'whole' || !question.opening
      ? askWhole(question)
      : askDivisible(question, question.opening);
  };
}
