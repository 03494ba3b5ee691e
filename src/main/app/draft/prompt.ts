import { objectOrEmpty } from '../../chain/care.ts';
import type { ToolInfo } from '../../engine/ports/tools.ts';
import { section } from '../../engine/prompts/input.ts';
import { firstCharacters } from '../../engine/python/text.ts';
import { textOf } from '../../log/chat.ts';
import { describe } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import type { DraftFile } from './materials.ts';
import type { Proposal } from './proposal.ts';

/** For all files together. The model needs to see what they are, and the request has to fit a small window. */
const excerptCharacters = 2000;
const toolDescriptionCharacters = 200;

const example: Proposal = {
  name: 'Recipe card',
  description: 'Turns a recipe into a card for the kitchen.',
  tags: ['cooking'],
  steps: [
    {
      number: 1,
      title: 'List the ingredients',
      kind: 'write',
      instruction: 'List each ingredient with its amount.',
      after: [],
    },
    {
      number: 2,
      title: 'Write the card',
      kind: 'write',
      instruction: 'Put the ingredients and the method on one short page.',
      after: [1],
    },
  ],
};

export const instruction = `Design a chain of steps that would carry out the request. Do not carry it out yourself.
Use as few steps as do the job well, usually 2 to 5. The last step gives the final answer.
Number the steps from 1. "after" lists the earlier steps that a step needs, so it is [] in step 1. Steps that do not need each other run at once.

The kinds of step:
- write: a model follows the instruction. It sees the request, the whole files and all earlier results. Most steps are of this kind.
- extract: a model fills in the fields, from the steps in "after" or, if that is [], from the request and the files.
- branch: goes on to step if_yes or step if_no, and skips the other. The condition names a yes_no field of an extract step, as in $steps.1.result_data.is_urgent
- ask: shows the user the results of the steps in "after" and waits for an answer. Use it only if the request calls for that.
- tool: calls one of the tools listed above. An argument's value is plain text, or exactly $steps.N.result or $steps.N.result_data.FIELD

Write the name, description, tags, titles and instructions in the language of the request.
The form of an answer, for a different request: ${JSON.stringify(example)}`;

function toolLine({ name, description, parameters }: ToolInfo): string {
  const required = Array.isArray(parameters.required) ? parameters.required : [];
  const names = Object.keys(objectOrEmpty(parameters.properties)).map((key) =>
    required.includes(key) ? key : `${key}?`,
  );
  return `- ${name}(${names.join(', ')}): ${firstCharacters(description.replace(/\s+/g, ' '), toolDescriptionCharacters)}`;
}

export interface DraftBrief {
  description: string;
  files: readonly DraftFile[];
  tools: readonly ToolInfo[];
}

export interface Rejection {
  /** Absent if the reply was not a proposal at all. */
  proposal?: Proposal;
  faults: Message[];
}

/** Only the latest rejection is shown, so that the request does not grow from one attempt to the next. */
export function material({ description, files, tools }: DraftBrief, rejection?: Rejection): string {
  const share = Math.floor(excerptCharacters / files.length);
  const { proposal, faults = [] } = rejection ?? {};
  return textOf([
    ...section('Tools', tools.map(toolLine).join('\n')),
    ...files.flatMap(({ name, text }) =>
      section(`The start of the attached file ${name}`, firstCharacters(text, share)),
    ),
    ...section('The request', description),
    ...(proposal ? section('Your last design', JSON.stringify(proposal)) : []),
    ...(rejection
      ? section(
          'What went wrong last time, and must be put right',
          faults.map((fault) => `- ${describe(fault, 'terminal')}`).join('\n'),
        )
      : []),
  ]);
}
