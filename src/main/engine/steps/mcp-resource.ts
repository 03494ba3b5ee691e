import { z } from 'zod';
import { code, fields, seconds } from '../../chain/fields.ts';
import { isJsonObject, type Json, type JsonObject } from '../../chain/json.ts';
import { storesAtOutputKey } from '../agents/output-key.ts';
import { historyEntry } from '../history-entry.ts';
import { askServer, blankServer, checkServer, serverSchema } from '../mcp-server.ts';
import { firstCharacters, resultText } from '../python/text.ts';
import type { StepType } from '../step-type.ts';

const schema = fields({
  step_config: fields(
    {
      server: serverSchema,
      resource_uri: code.min(1),
      output_memory_key: code.default(''),
      output_namespace: z.string().default('mcp_resource'),
      timeout: seconds.default(30),
    },
    ['server', 'resource_uri', 'output_memory_key'],
  ),
});

type Own = z.output<typeof schema>;
type Write = { action: 'write'; namespace: string; key: string };

const labels = { en: 'MCP RESOURCE', ru: 'MCP РЕСУРС' };
const lengthInHistory = 1000;

function readContents({ contents }: JsonObject): Json {
  const parts = Array.isArray(contents) ? contents : [];
  if (parts.length > 1) return parts;
  return isJsonObject(parts[0]) ? (parts[0].text ?? parts[0].blob ?? '') : '';
}

const writesOf = ({ step_config: { output_namespace: namespace, output_memory_key: key } }: Own): Write[] =>
  key ? [{ action: 'write', namespace, key }] : [];

export const mcpResourceStep: StepType<Own> = {
  traits: { family: 'outside', stores: storesAtOutputKey },
  blank: () => ({ step_config: { server: blankServer, resource_uri: '' } }),
  schema,
  needs: ({ own }) => ({ servers: [own.step_config.server], writes: writesOf(own) }),
  check: (step) => checkServer(step, step.own.step_config.server),

  async run(step, context) {
    const { server, resource_uri: uri, timeout } = step.own.step_config;
    const { language } = context.inputs;
    const request = { method: 'resources/read', params: { uri } } as const;
    const data = await askServer(context, { server, request, timeout }, readContents);
    const result = resultText(data);
    const label = `${labels[language]}: ${server.server_name}/${uri}`;
    return {
      result,
      data,
      entry: historyEntry(step, language, { label, body: firstCharacters(result, lengthInHistory) }),
      changes: writesOf(step.own).map((write) => ({ ...write, value: data })),
    };
  },
};
