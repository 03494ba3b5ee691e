import { z } from 'zod';
import { nestedChains, type Step } from '../../chain/chain.ts';
import { boolean, fields, optional, prose, reference } from '../../chain/fields.ts';
import { llmConfigSchema } from '../../chain/model-settings.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { finding } from '../../messages/findings/index.ts';
import { message } from '../../messages/index.ts';
import { note } from '../../messages/notes/index.ts';
import { checkResultIsUsed, delegate, delegationFields, delegationNeeds } from '../agents/delegation.ts';
import { checkDefaultsReach, missingPart } from '../agents/nested-checks.ts';
import { storesAtOutputKey } from '../agents/output-key.ts';
import { findRoute } from '../agents/routing.ts';
import { readTopic, type Topic } from '../agents/topic.ts';
import { historyEntry } from '../history-entry.ts';
import { userMessage } from '../prompts/messages.ts';
import { checkTemplate, readTemplate, requireSound, type Template } from '../prompts/template.ts';
import type { NestedRun, StepContext } from '../step-context.ts';
import type { StepType } from '../step-type.ts';

const schema = fields({
  step_config: fields(
    {
      routing_prompt: prose.min(1),
      task_source: reference.default('$outer_context'),
      fallback_agent: optional(z.string()),
      ...delegationFields,
      output_namespace: z.string().default('supervisor'),
      llm_config: optional(llmConfigSchema),
      allow_substring_match: boolean.default(false),
      warn_on_ambiguous_route: boolean.default(true),
    },
    ['task_source', 'routing_prompt', 'fallback_agent'],
  ),
});

type Own = z.output<typeof schema>;

const replyQuoted = 200;

const blankRouting = {
  en: 'The task: {task}\n\nWho should take it: {agents}? Reply with the name alone.',
  ru: 'Задача: {task}\n\nКому её поручить: {agents}? Напишите только имя.',
};

const status = {
  en: (agent: string, { success, rowCount }: NestedRun) => ({
    label: `SUPERVISOR → ${agent}`,
    body: `Specialist '${agent}' ${success ? 'completed' : 'failed'}. ${rowCount} steps executed.`,
  }),
  ru: (agent: string, { success, rowCount }: NestedRun) => ({
    label: `СУПЕРВИЗОР → ${agent}`,
    body: `Специалист '${agent}' ${success ? 'завершён' : 'завершился с ошибкой'}. Выполнено шагов: ${rowCount}.`,
  }),
};

const routingTemplate = ({ own }: Step<Own>): Template<'task' | 'agents'> =>
  readTemplate('routing_prompt', own.step_config.routing_prompt, ['task', 'agents']);

const agentNames = ({ nested }: Step): string[] => nested.flatMap(({ name }) => name ?? []);
const agentList = (step: Step): string => agentNames(step).join(', ');

async function askForRoute(step: Step<Own>, topic: Topic, context: StepContext): Promise<string> {
  const template = routingTemplate(step);
  requireSound(template);
  const request = template.fill({ task: [topic.value], agents: [agentList(step)] });
  const { text } = await context.askModel({
    purpose: message('route'),
    messages: [userMessage([...(template.holds('task') ? topic.files : []), ...request])],
    settings: [step.own.step_config.llm_config, context.chain.default_llm_config],
    acceptAnyReply: true,
  });
  return text;
}

export const supervisorStep: StepType<Own> = {
  traits: { family: 'agents', nests: 'agents', stores: storesAtOutputKey, role: { is: 'delegation' } },
  blank: (language) => ({ step_config: { routing_prompt: blankRouting[language] } }),
  schema,

  needs(step, chain) {
    const config = step.own.step_config;
    const needs = delegationNeeds(config, ['task', 'supervisor_agent']);
    const routing = {
      least: 1,
      most: 1,
      settings: [config.llm_config, chain.default_llm_config],
      text: config.routing_prompt + agentList(step),
      references: routingTemplate(step).holds('task') ? [config.task_source] : [],
    };
    return {
      ...needs,
      references: [
        { key: 'step_config.task_source', source: config.task_source },
        ...(needs.references ?? []),
      ],
      requests: step.nested.length > 0 ? [routing] : [],
    };
  },

  check(step, context) {
    if (step.nested.length === 0) return [missingPart(step, 'agents')];
    const config = step.own.step_config;
    const name = config.fallback_agent;
    return [
      ...checkTemplate('routing_prompt', routingTemplate(step), 'task'),
      ...(name && !agentNames(step).includes(name)
        ? [finding('fallback-agent-unknown', { name, agents: agentList(step) })]
        : []),
      ...checkResultIsUsed(step, config, context),
      ...checkDefaultsReach(context.chain, nestedChains(step)),
    ];
  },

  async run(step, context) {
    if (step.nested.length === 0) throw new RepriseError(missingPart(step, 'agents'));
    const config = step.own.step_config;
    const topic = readTopic(config.task_source, context);
    const reply = await askForRoute(step, topic, context);
    const route = findRoute(reply, agentNames(step), config);
    const chain = step.nested.find(({ name }) => name === route?.agent)?.chain;
    if (!route || !chain) {
      const quoted = JSON.stringify(reply.trim().slice(0, replyQuoted));
      throw new RepriseError('route-names-none', { reply: quoted, agents: agentList(step) });
    }

    const { agent, tier, candidates } = route;
    const ambiguous = candidates.length > 1;
    if (ambiguous && config.warn_on_ambiguous_route)
      context.note(note('route-ambiguous', { agent, candidates: candidates.join(', ') }));
    const routing = {
      agent_selected: agent,
      routing_reply: reply,
      routing_match_tier: tier,
      routing_candidates: candidates,
      routing_ambiguous: ambiguous,
    };
    const seeds = { task: topic.text, supervisor_agent: agent };
    const { run, ...outcome } = await delegate(config, { chain, agent, seeds, data: routing }, context);
    const { language } = context.inputs;
    return {
      ...outcome,
      entry: historyEntry(step, language, status[language](agent, run)),
    };
  },
};
