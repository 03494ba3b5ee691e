import { z } from 'zod';
import { objectOrEmpty } from '../../chain/care.ts';
import { anyJson, code, fields, optional, reference } from '../../chain/fields.ts';
import type { Json } from '../../chain/json.ts';
import { blankSource } from '../../chain/step-traits.ts';
import type { Outcome } from '../../log/outcome.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import { historyEntry } from '../history-entry.ts';
import { resultText } from '../python/text.ts';
import { valueOrWord } from '../sources.ts';
import type { StepContext } from '../step-context.ts';
import type { StepType } from '../step-type.ts';

const whenStoring = { operation: ['write', 'append'] };

const configSchema = fields(
  {
    operation: z.enum(['read', 'write', 'append', 'delete', 'list']),
    memory_key: code,
    namespace: z.string().default('default'),
    value_source: optional(reference),
    default_value: optional(anyJson),
  },
  [
    'operation',
    { key: 'namespace', when: { operation: ['list'] } },
    { key: 'memory_key', when: { operation: ['read', 'write', 'append', 'delete'] } },
    { key: 'value_source', when: whenStoring },
    { key: 'default_value', when: { operation: ['read'] } },
  ],
);

type Config = z.output<typeof configSchema>;

const labels = { en: 'MEMORY', ru: 'ПАМЯТЬ' };

const valueOf = ({ value_source, default_value }: Config, context: StepContext): Json =>
  value_source ? valueOrWord(value_source, context) : default_value;

function operate(config: Config, context: StepContext): Omit<Outcome, 'entry'> {
  const { operation: action, namespace, memory_key: key } = config;
  const { memory } = context;
  const address = `${namespace}.${key}`;
  switch (action) {
    case 'read': {
      const stored = memory.get(namespace, key);
      const data = stored === undefined ? config.default_value : stored;
      return { result: resultText(data), data };
    }
    case 'write': {
      const value = valueOf(config, context);
      const changes = [{ action, namespace, key, value }];
      return {
        result: `Written to ${address}`,
        summary: message('did-write', { address }),
        data: { key, namespace, value },
        changes,
      };
    }
    case 'append': {
      const value = valueOf(config, context);
      if (!memory.acceptsAppend(namespace, key)) throw new RepriseError('append-needs-list', { address });
      const changes = [{ action, namespace, key, value }];
      return {
        result: `Appended to ${address}`,
        summary: message('did-append', { address }),
        data: { key, namespace, appended: value },
        changes,
      };
    }
    case 'delete': {
      const existed = memory.get(namespace, key) !== undefined;
      const changes = [{ action, namespace, key }];
      return {
        result: existed ? `Deleted ${address}` : 'Key not found',
        summary: message(existed ? 'did-delete' : 'did-not-delete', { address }),
        data: { key, namespace, existed },
        changes,
      };
    }
    case 'list': {
      const keys = memory.keys(namespace);
      return { result: keys.length > 0 ? keys.join(', ') : '(empty)', data: keys };
    }
  }
}

export const memoryStep: StepType<{ step_config: Config }> = {
  traits: {
    family: 'flow',
    role: { is: 'bookkeeping', when: { operation: ['write', 'append', 'delete'] } },
    stores: { keyIn: 'memory_key', namespaceIn: 'namespace', when: whenStoring },
  },
  blank: () => ({ step_config: { operation: 'write', memory_key: '', value_source: blankSource.reference } }),
  schema: fields({ step_config: configSchema }),

  needs({ own: { step_config: config } }) {
    const { operation: action, namespace, memory_key: key, value_source: source } = config;
    if (action === 'list') return {};
    if (action === 'read') return { reads: [{ namespace, key, optional: config.default_value !== null }] };
    return {
      references:
        source && action !== 'delete' ? [{ key: 'step_config.value_source', source, wordIsText: true }] : [],
      writes: [{ action, namespace, key }],
    };
  },

  run(step, context) {
    const config = step.own.step_config;
    const { language } = context.inputs;
    const outcome = operate(config, context);
    const label = `${labels[language]}: ${config.operation}`;
    return { ...outcome, entry: historyEntry(step, language, { label, body: outcome.result }) };
  },

  settingsBehind({ entry, data }) {
    const isChange = ['key', 'namespace'].every((key) => key in objectOrEmpty(data));
    const labelled = /^[^\n]*\[(?:MEMORY|ПАМЯТЬ): (\w+)\]\n/.exec(entry)?.[1];
    return { operation: labelled ?? (isChange ? 'write' : 'read') };
  },
};
