// A chain as a tool: its name, the arguments that it takes, and the run that they ask for.
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import slugify from '@sindresorhus/slugify';
import { z } from 'zod';
import type { App } from '../../app/app.ts';
import { getChain, listChains, type ChainSummary } from '../../app/chains/index.ts';
import type { RunChoices } from '../../app/preflight/index.ts';
import { objectOrEmpty } from '../../chain/care.ts';
import { own, without, type JsonObject } from '../../chain/json.ts';
import { inputSchemaOf, namedInputsOf } from '../../chain/named-inputs.ts';
import { RepriseError } from '../../messages/errors/index.ts';

export interface ChainTool {
  chainId: string;
  tool: Tool;
  /** Throws for an argument that the tool does not take, so no other option of a run can be reached. */
  choicesFor(args: JsonObject): Pick<RunChoices, 'input' | 'files' | 'runtimeInput'>;
}

const task = z.string().optional();

const file = z
  .strictObject({
    name: z.string().min(1).describe('With its extension, such as contract.pdf.'),
    text: z.string().optional().describe('The content of a text file.'),
    // The pattern that zod would publish overflows the stack of a client that tests a large file against it.
    base64: z
      .string()
      .refine((text) => z.base64().safeParse(text).success, 'Not base64')
      .optional()
      .describe('The content of any other file.'),
    replaces: z
      .string()
      .optional()
      .describe("The name of the chain's own file that this one takes the place of."),
  })
  .refine(
    ({ text, base64 }) => (text === undefined) !== (base64 === undefined),
    'Give either text or base64',
  );
const files = z.array(file).optional().describe('Documents to attach, as content. A path cannot be read.');
const filesSchema = without(z.toJSONSchema(files) as JsonObject, ['$schema']);

function parsed<Value>(name: string, schema: z.ZodType<Value>, args: JsonObject): Value {
  const { success, data, error } = schema.safeParse(own(args, name) ?? undefined);
  if (success) return data;
  throw new RepriseError('assistant-argument-invalid', { name, words: z.prettifyError(error) });
}

function descriptionOf({ name, description, files: saved }: ChainSummary): string {
  const attached =
    saved.length > 0 && `Its own files are always attached: ${saved.map((one) => one.name).join(', ')}.`;
  return [description, `Runs the reasoning chain “${name}”, and gives its answer.`, attached]
    .filter(Boolean)
    .join('\n\n');
}

function toolOf(app: App, chain: ChainSummary, name: string): ChainTool {
  const { document } = getChain(app, chain.id);
  const schema = inputSchemaOf(document);
  const inputs = namedInputsOf(document);
  // An input keeps its name, even if that is `task` or `files`.
  const free = (key: string): string => (inputs.some((input) => input.name === key) ? free(`_${key}`) : key);
  const [taskKey, filesKey] = [free('task'), free('files')];
  const properties = {
    [taskKey]: {
      type: 'string',
      description: chain.task ? `What to work on. By default: ${chain.task}` : 'What to work on.',
    },
    ...Object.fromEntries(
      inputs.map((input) => [input.name, objectOrEmpty(own(objectOrEmpty(schema.properties), input.name))]),
    ),
    [filesKey]: filesSchema,
  };
  const required = inputs
    .filter((input) => input.required && input.default === undefined)
    .map((input) => input.name);
  const { $defs, definitions } = schema;
  return {
    chainId: chain.id,
    tool: {
      name,
      title: chain.name,
      description: descriptionOf(chain),
      inputSchema: { type: 'object', properties, required, additionalProperties: false, $defs, definitions },
    },
    choicesFor(args) {
      const known = Object.keys(properties);
      const [unknown] = Object.keys(without(args, known));
      if (unknown !== undefined)
        throw new RepriseError('assistant-argument-unknown', { name: unknown, known: known.join(', ') });
      return {
        input: parsed(taskKey, task, args),
        runtimeInput: without(args, [taskKey, filesKey]),
        files: parsed(filesKey, files, args)?.map((given) => ({
          name: given.name,
          bytes:
            given.base64 === undefined ? Buffer.from(given.text ?? '') : Buffer.from(given.base64, 'base64'),
          standsFor: given.replaces,
        })),
      };
    },
  };
}

/** Assistants take up to 64 Latin letters, digits and underscores, and some put the server's name before them. */
const stemOf = ({ name }: ChainSummary): string =>
  slugify(name, { separator: '_', decamelize: false }).slice(0, 44) || 'chain';

const longestTaskShown = 1000;

/** One for each chain that has any of the tags. Chains whose names come to the same are told apart by their ids. */
export function chainTools(app: App, tags: string[]): ChainTool[] {
  const chains = listChains(app, { tags: { any: tags }, sort: 'name' }, longestTaskShown);
  const byStem = Map.groupBy(chains, stemOf);
  return [...byStem].flatMap(([stem, alike]) =>
    alike.map((chain) => toolOf(app, chain, alike.length === 1 ? stem : `${stem}_${chain.id.slice(-6)}`)),
  );
}
