import { z } from 'zod';
import { refusedAs } from '../../chain/faults.ts';
import { fields, notBlank, number, optional } from '../../chain/fields.ts';
import { eventsAmong, firstDueTime, type WaitCondition } from '../../log/waits.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { message } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import { historyEntry } from '../history-entry.ts';
import { sortedJson } from '../python/text.ts';
import type { CheckContext, StepType } from '../step-type.ts';

const isoMoment = /^(\d{4}-\d\d-\d\d)[T_ ](\d\d:\d\d)(?:(:\d\d)(?:[.,](\d+))?)?(?:Z|([+-]\d\d):?(\d\d)?)$/i;

/** As Python writes it: with seconds, an offset for `Z`, and six digits of a second or none. Empty if it is no moment. */
function inFull(timestamp: string): string {
  const [, day, time, second = ':00', digits = '', hours = '+00', minutes = '00'] =
    isoMoment.exec(timestamp) ?? [];
  const fraction = `.${digits.padEnd(6, '0').slice(0, 6)}`.replace('.000000', '');
  const full = `${day}T${time}${second}${fraction}${`${hours}:${minutes}`.replace('-00:00', '+00:00')}`;
  return z.iso.datetime({ offset: true }).safeParse(full).success ? full : '';
}

const singles = [
  z.object({ type: z.literal('after'), seconds: number(z.number().min(0)) }),
  z.object({
    type: z.literal('at'),
    timestamp: z
      .string()
      .overwrite(inFull)
      .refine(Boolean, refusedAs('fault-not-moment'))
      .meta({ role: 'moment' }),
  }),
  z.object({ type: z.literal('event'), name: notBlank.trim() }),
] as const;

const anyOf = z.object({
  type: z.literal('any_of'),
  conditions: z.array(z.discriminatedUnion('type', singles, refusedAs('fault-not-single-wait'))).min(2),
});

const configSchema = fields(
  {
    condition: z.discriminatedUnion('type', [...singles, anyOf], refusedAs('fault-not-wait')),
    output_memory_key: optional(notBlank),
  },
  ['condition'],
);

type Config = z.output<typeof configSchema>;

const labels = { en: 'WAIT', ru: 'ОЖИДАНИЕ' };
const namespace = 'wait';

const conditionsOf = ({ condition }: Config): WaitCondition[] =>
  condition.type === 'any_of' ? condition.conditions : [condition];

function lengthOf(seconds: number): Message {
  const units = [
    ['so-many-days', 86_400],
    ['so-many-hours', 3600],
    ['so-many-minutes', 60],
  ] as const;
  const [code, size] = units.find(([, least]) => seconds >= least * 2) ?? ['so-many-seconds', 1];
  return message(code, { count: seconds < 1 ? seconds : Math.round(seconds / size) });
}

function checkLength(conditions: WaitCondition[], limit: number | null, context: CheckContext): Finding[] {
  const now = Date.now();
  const seconds = (firstDueTime(conditions, now) - now) / 1000;
  const events = eventsAmong(conditions);
  const mayEndSooner = events.some((name) => context.canBeEmitted(name));
  if (seconds === Infinity)
    return mayEndSooner ? [] : [finding('wait-never-ends', { events: events.join(', ') })];
  if (seconds < 0) return [finding('wait-is-past')];
  const length = lengthOf(seconds);
  if (limit !== null && seconds > limit && !mayEndSooner)
    return [finding('wait-outlasts-limit', { length, limit: lengthOf(limit) })];
  return [finding(mayEndSooner ? 'wait-takes-at-most' : 'wait-takes', { length })];
}

export const waitStep: StepType<{ step_config: Config }> = {
  traits: {
    family: 'flow',
    format: 5,
    holdsNoWorker: true,
    stores: { keyIn: 'output_memory_key', namespace },
  },
  blank: () => ({ step_config: { condition: { type: 'after', seconds: 60 } } }),
  schema: fields({ step_config: configSchema }),

  needs: ({ own: { step_config: config } }) => ({
    awaits: eventsAmong(conditionsOf(config)),
    writes:
      config.output_memory_key === null
        ? []
        : [{ action: 'write', namespace, key: config.output_memory_key }],
    waves: 'wait',
  }),

  check({ timeout, own }, context) {
    const { chain } = context;
    // The chain's limit is checked before each wave, so a step's longer one helps only the last.
    const limit = Math.min(
      timeout ?? chain.timeout ?? Infinity,
      (!context.givesAnswer && chain.timeout) || Infinity,
    );
    return checkLength(conditionsOf(own.step_config), limit < Infinity ? limit : null, context);
  },

  async run(step, context) {
    const config = step.own.step_config;
    const conditions = conditionsOf(config);
    const { index, seconds, payload, isReceived } = await context.waitFor(conditions);
    const { type: trigger, ...own } = conditions[index] as WaitCondition;
    const data = {
      trigger,
      elapsed_seconds: seconds,
      condition_index: config.condition.type === 'any_of' ? index : null,
      seconds: null,
      timestamp: null,
      name: null,
      ...own,
      payload,
    };
    const { language } = context.inputs;
    const key = config.output_memory_key;
    const result = sortedJson(data);
    return {
      result,
      summary:
        'name' in own
          ? message('did-get-event', { name: own.name })
          : message('did-wait', { length: lengthOf(seconds) }),
      data,
      entry: historyEntry(step, language, { label: labels[language], body: result }),
      changes: key === null ? [] : [{ action: 'write', namespace, key, value: data }],
      events: isReceived && 'name' in own ? [{ name: own.name, payload }] : [],
    };
  },
};
