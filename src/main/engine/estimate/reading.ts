// The requests that one question becomes under the run's way of reading, by the rules of `engine/reading`.
import type { ModelSettings } from '../../chain/model-settings.ts';
import type { PartCutter } from '../reading/index.ts';
import { filesRoom, promptRoom, scaledCounter, smallestPortion } from '../reading/room.ts';
import type { RunInputs, ShownFile } from '../run-inputs.ts';

/** What Reprise says around a part, passages or replies. */
const noticeTokens = 90;
/** The line that names a reply's pages. */
const replyTitleTokens = 15;

/** One end of an estimate's range, in tokens. */
export interface QuestionSize {
  files: readonly ShownFile[];
  fileTokens: number;
  /** All of the prompt but the files. */
  rest: number;
  reply: number;
  settings: ModelSettings;
  /** It goes on from the replies that the step's first request got for the parts. */
  followsParts: boolean;
}

export interface PlannedRequests {
  /** The size of each prompt. */
  prompts: number[];
  /** The tokens of the files that another step would send alike. */
  shared: number;
  parts: number;
  hasRoom: boolean;
}

/** The prompts of every round of joining, the last of which holds all that is left. */
function joins(replies: number, { rest, reply }: QuestionSize, room: number): number[] {
  const each = reply + replyTitleTokens;
  const atOnce = Math.max(2, Math.floor(room / each));
  const promptOf = (count: number): number => rest + noticeTokens + Math.min(room, count * each);
  const prompts: number[] = [];
  let left = replies;
  for (; left > atOnce; left = Math.ceil(left / atOnce)) {
    for (let taken = 0; left - taken > 1; taken += atOnce)
      prompts.push(promptOf(Math.min(atOnce, left - taken)));
  }
  return [...prompts, promptOf(left)];
}

export function planRequests(size: QuestionSize, inputs: RunInputs, partsOf: PartCutter): PlannedRequests {
  const { files, fileTokens, rest, settings } = size;
  const once = (held: number, shared = 0): PlannedRequests => ({
    prompts: [rest + held],
    shared,
    parts: 0,
    hasRoom: true,
  });
  const free = promptRoom(inputs, settings) - rest;
  const { reading = 'whole' } = inputs;
  if (reading === 'whole' || fileTokens <= Math.max(filesRoom(inputs, free), smallestPortion))
    return once(fileTokens, fileTokens);

  const room = free - noticeTokens;
  if (room < smallestPortion) return { ...once(fileTokens), hasRoom: false };
  if (reading === 'passages') return once(noticeTokens + filesRoom(inputs, room));

  const count = scaledCounter(inputs.measures?.tokenScale);
  const cut = partsOf(files, settings.model);
  if (!cut) return { ...once(fileTokens), hasRoom: false };
  const halved = (tokens: number): number[] =>
    tokens <= room ? [tokens] : [...halved(tokens / 2), ...halved(tokens / 2)];
  const parts = cut.flatMap(({ text }) =>
    cut.length > 1 ? halved(count(text)) : [count(text) / 2, count(text) / 2].flatMap(halved),
  );
  const joining = joins(parts.length, size, room);
  return size.followsParts
    ? { prompts: joining.slice(-1), shared: 0, parts: parts.length, hasRoom: true }
    : {
        prompts: [...parts.map((part) => Math.ceil(rest + noticeTokens + part)), ...joining],
        shared: fileTokens,
        parts: parts.length,
        hasRoom: true,
      };
}
