// A question asked of each part of the files, and the replies joined into one.
import type { ModelReply, Piece } from '../../log/chat.ts';
import { mergeByName } from '../../log/reading.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import type { Language, Message } from '../../messages/wording.ts';
import type { Portion } from '../../reading/excerpts.ts';
import { halvePart } from '../../reading/parts.ts';
import { isTooLong } from '../ports/model.ts';
import { filesRead } from './files.ts';
import { smallestPortion } from './room.ts';
import type { Shown, FileQuestion } from './question.ts';
import { showPart, showReplies, type PartReply } from './wording.ts';

export interface PartsDesk {
  language: Language;
  /** Does the work once the server has room for another request. */
  inTurn: <Value>(work: () => Promise<Value>) => Promise<Value>;
}

type Ask = (purpose: Message, shown: Shown) => Promise<string>;

/**
 * Makes requests side by side. After a failure none starts, but those under way end: they are paid for, and a resumed
 * run uses them.
 */
async function sideBySide<Item, Value>(
  items: readonly Item[],
  question: FileQuestion,
  { inTurn }: PartsDesk,
  work: (item: Item, number: string, ask: Ask) => Promise<Value[]>,
): Promise<Value[]> {
  const failures: unknown[] = [];
  const ask: Ask = (purpose, shown) =>
    inTurn(async () => {
      if (failures.length > 0) throw failures[0];
      try {
        return (await question.askInterim(purpose, shown)).text;
      } catch (error) {
        if (!isTooLong(error)) failures.push(error);
        throw error;
      }
    });
  const ends = await Promise.all(
    items.map((item, index) =>
      work(item, String(index + 1), ask).catch((error: unknown) => {
        failures.push(error);
        return [];
      }),
    ),
  );
  if (failures.length > 0) throw failures[0];
  return ends.flat();
}

/** A reply for each part, in the files' order. A part that does not fit, or that the server refuses, is halved. */
export function readParts(
  shared: readonly Portion[],
  question: FileQuestion,
  desk: PartsDesk,
): Promise<PartReply[]> {
  const { files, sizeOf } = question;
  const piecesOf = (part: Portion): Piece[] => showPart(part.text, desk.language);
  const halvesOf = (part: Portion): Portion[] | undefined =>
    sizeOf([part.text]) > smallestPortion ? halvePart(part) : undefined;

  function fitted(part: Portion): Portion[] {
    if (sizeOf(piecesOf(part)) <= question.room) return [part];
    const halves = halvesOf(part);
    if (!halves) throw question.noRoom();
    return halves.flatMap(fitted);
  }
  // One part would be the files whole, which did not fit.
  const [first, second] = shared;
  const parts = ((first && !second && halvesOf(first)) || shared).flatMap(fitted);

  async function read(part: Portion, number: string, ask: Ask): Promise<PartReply[]> {
    const held = files.filter((file) => part.files.some(({ name }) => name === file.name));
    const place = { number, of: parts.length };
    try {
      const reading = { way: 'parts', files: filesRead(held, part), part: place } as const;
      return [
        { text: await ask(message('part', place), { pieces: piecesOf(part), reading }), files: part.files },
      ];
    } catch (error) {
      const halves = isTooLong(error) ? halvesOf(part) : undefined;
      if (!halves) throw error;
      return inSequence(halves, number, ask, read);
    }
  }
  return sideBySide(parts, question, desk, read);
}

async function inSequence<Item>(
  halves: readonly Item[],
  number: string,
  ask: Ask,
  work: (half: Item, number: string, ask: Ask) => Promise<PartReply[]>,
): Promise<PartReply[]> {
  const replies: PartReply[] = [];
  for (const [index, half] of halves.entries())
    replies.push(...(await work(half, `${number}.${index + 1}`, ask)));
  return replies;
}

function halved<Item>(items: readonly Item[]): Item[][] {
  const middle = Math.ceil(items.length / 2);
  return [items.slice(0, middle), items.slice(middle)];
}

function groupsThatFit(replies: readonly PartReply[], fits: (group: PartReply[]) => boolean): PartReply[][] {
  const groups: PartReply[][] = [];
  for (const reply of replies) {
    const last = groups.at(-1);
    if (last && fits([...last, reply])) last.push(reply);
    else groups.push([reply]);
  }
  return groups;
}

/** What stands in for the files once they have been read. Joining shortens `replies`. */
export interface PartsRead {
  question: FileQuestion;
  replies: PartReply[];
  rounds: number;
}

/** Asks `question` with the replies in place of the files. While they are too long, neighbours are joined first. */
export async function askOfReplies(
  read: PartsRead,
  question: FileQuestion,
  desk: PartsDesk,
): Promise<ModelReply> {
  const piecesOf = (replies: PartReply[]): Piece[] => showReplies(replies, desk.language);
  const fitsIn = ({ sizeOf, room }: FileQuestion, replies: PartReply[]): boolean =>
    sizeOf(piecesOf(replies)) <= room;

  async function join(group: PartReply[], number: string, ask: Ask): Promise<PartReply[]> {
    if (group.length < 2) return group;
    try {
      const shown: Shown = { pieces: piecesOf(group), reading: { way: 'parts', files: [], joining: true } };
      const text = await ask(message('joining', { round: read.rounds, number }), shown);
      return [{ text, files: mergeByName(group.flatMap(({ files }) => files)) }];
    } catch (error) {
      if (!isTooLong(error)) throw error;
      return inSequence(halved(group), number, ask, join);
    }
  }

  for (;;) {
    const { replies } = read;
    let groups = groupsThatFit(replies, (group) => fitsIn(read.question, group));
    if (fitsIn(question, replies)) {
      try {
        return await desk.inTurn(() =>
          question.ask({ pieces: piecesOf(replies), reading: { way: 'parts', files: [] } }),
        );
      } catch (error) {
        if (!isTooLong(error)) throw error;
        groups = halved(replies);
      }
    }
    read.rounds++;
    read.replies = await sideBySide(groups, read.question, desk, join);
    if (read.replies.length === replies.length) throw new RepriseError('replies-too-long-to-join');
  }
}
