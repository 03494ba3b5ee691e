import { z } from 'zod';
import { anyJson, fields, optional, reference } from '../../chain/fields.ts';
import type { Json } from '../../chain/json.ts';
import type { Outcome } from '../../log/outcome.ts';
import { historyEntry } from '../history-entry.ts';
import { resultText } from '../python/text.ts';
import { valueOrWord } from '../sources.ts';
import type { StepContext } from '../step-context.ts';
import type { StepType } from '../step-type.ts';

const configSchema = fields({
  operation: z.enum(['read', 'write', 'append', 'delete', 'list']),
  memory_key: z.string(),
  namespace: z.string().default('default'),
  value_source: optional(reference),
  default_value: optional(anyJson),
});

type Config = z.output<typeof configSchema>;

const labels = { en: 'MEMORY', ru: 'ПАМЯТЬ' };

const valueOf = ({ value_source, default_value }: Config, context: StepContext): Json =>
  value_source ? valueOrWord(value_source, context) : default_value;

function operate(config: Config, context: StepContext): Omit<Outcome, 'entry'> {
  const { operation: action, namespace, memory_key: key } = config;
  const { memory } = context;
  const address = `${namespace}.${key}`;
  const role = 'bookkeeping';
  switch (action) {
    case 'read': {
      const stored = memory.get(namespace, key);
      const data = stored === undefined ? config.default_value : stored;
      return { result: resultText(data), data };
    }
    case 'write': {
      const value = valueOf(config, context);
      const changes = [{ action, namespace, key, value }];
      return { result: `Written to ${address}`, data: { key, namespace, value }, changes, role };
    }
    case 'append': {
      const value = valueOf(config, context);
      if (!memory.acceptsAppend(namespace, key))
        throw new Error(`Cannot append to ${address}: it does not hold a list.`);
      const changes = [{ action, namespace, key, value }];
      return { result: `Appended to ${address}`, data: { key, namespace, appended: value }, changes, role };
    }
    case 'delete': {
      const existed = memory.get(namespace, key) !== undefined;
      const changes = [{ action, namespace, key }];
      return {
        result: existed ? `Deleted ${address}` : 'Key not found',
        data: { key, namespace, existed },
        changes,
        role,
      };
    }
    case 'list': {
      const keys = memory.keys(namespace);
      return { result: keys.length > 0 ? keys.join(', ') : '(empty)', data: keys };
    }
  }
}

export const memoryStep: StepType<{ step_config: Config }> = {
  name: 'memory',
  schema: fields({ step_config: configSchema }),

  needs({ own: { step_config: config } }) {
    const { operation: action, namespace, memory_key: key, value_source: source } = config;
    if (action === 'list') return {};
    if (action === 'read') return { reads: [{ namespace, key, optional: config.default_value !== null }] };
    return {
      references:
        source && action !== 'delete' ? [{ key: 'step_config.value_source', source, wordIsText: true }] : [],
      writes: [{ action, namespace, key }],
      role: 'bookkeeping',
    };
  },

  run(step, context) {
    const config = step.own.step_config;
    const { language } = context.inputs;
    const outcome = operate(config, context);
    const label = `${labels[language]}: ${config.operation}`;
    return { ...outcome, entry: historyEntry(step, language, { label, body: outcome.result }) };
  },
};
