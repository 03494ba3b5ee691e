import { z } from 'zod';
import { anyObject, boolean, code, dictionary, fields, number, reference } from '../../chain/fields.ts';
import { isJsonObject, without, type Json, type JsonObject } from '../../chain/json.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message, verbatim } from '../../messages/index.ts';
import { historyEntry } from '../history-entry.ts';
import { askServer, blankServer, checkLiterals, checkServer, serverSchema } from '../mcp-server.ts';
import { resultText } from '../python/text.ts';
import { checkArgumentSource, structureIn } from '../sources.ts';
import type { StepType } from '../step-type.ts';

const schema = fields({
  step_config: fields(
    {
      server: serverSchema,
      tool_name: code,
      arguments: anyObject.default({}),
      argument_mapping: dictionary(reference).default({}),
      timeout: number().default(60),
      /** Reprise's own key, which CARL ignores. */
      prefer_structured: boolean.default(false),
    },
    ['server', 'tool_name', 'arguments', 'argument_mapping'],
  ),
});

function blockText(block: Json): string {
  if (!isJsonObject(block)) return resultText(block);
  const part = isJsonObject(block.resource) ? block.resource : block;
  if (typeof part.text === 'string') return part.text;
  return `[${resultText(block.type ?? '')}: ${resultText(part.mimeType ?? part.uri ?? '')}]`;
}

/** `structured` is what came beside the blocks. A server need not repeat it in them, so the record keeps it. */
function readAnswer({ content, structuredContent = null, isError }: JsonObject): {
  result: string;
  data: Json;
  structured?: Json;
} {
  const blocks = Array.isArray(content) ? content : [];
  const data = blocks.length > 0 ? blocks : (structuredContent ?? []);
  const result = blocks.length > 0 ? blocks.map(blockText).join('\n') : resultText(data);
  const isBeside = blocks.length > 0 && structuredContent !== null;
  if (isError !== true) return { result, data, ...(isBeside && { structured: structuredContent }) };
  throw new RepriseError(
    blocks.length > 0 || structuredContent ? verbatim(result) : message('mcp-tool-silent'),
  );
}

export const mcpStep: StepType<z.output<typeof schema>> = {
  traits: { family: 'outside' },
  blank: () => ({ step_config: { server: blankServer, tool_name: '' } }),
  schema,

  needs: ({ own: { step_config: config } }) => ({
    servers: [config.server],
    references: Object.entries(config.argument_mapping).map(([name, source]) => ({
      key: `argument_mapping.${name}`,
      source,
    })),
  }),

  check(step, context) {
    const { server, arguments: literals, argument_mapping: mapping } = step.own.step_config;
    return [
      ...checkServer(step, server),
      ...checkLiterals(without(literals, Object.keys(mapping)), 'arguments', 'argument_mapping'),
      ...Object.entries(mapping).flatMap(([name, source]) => checkArgumentSource(name, source, context)),
    ];
  },

  async run(step, context) {
    const { server, tool_name: name, timeout, ...config } = step.own.step_config;
    const mapped = Object.entries(config.argument_mapping).map(
      ([key, source]) => [key, context.resolve(source)] as const,
    );
    const params = { name, arguments: { ...config.arguments, ...Object.fromEntries(mapped) } };
    const { structured, ...plain } = await askServer(
      context,
      { server, request: { method: 'tools/call', params }, timeout },
      readAnswer,
    );
    const answer =
      config.prefer_structured && structured !== undefined
        ? { result: resultText(structured), data: structured }
        : plain;
    const label = `MCP: ${server.server_name}/${name}`;
    const data = structureIn(answer.result, context.chain) ?? answer.data;
    return {
      ...answer,
      data,
      entry: historyEntry(step, context.inputs.language, { label, body: answer.result }),
    };
  },
};
