import { z } from 'zod';
import type { Chain } from '../../chain/chain.ts';
import { code, dictionary, fields, integer, optional, prose, reference } from '../../chain/fields.ts';
import { own } from '../../chain/json.ts';
import { llmConfigSchema, modelChoiceSchema, type ModelChoice } from '../../chain/model-settings.ts';
import type { Piece } from '../../log/chat.ts';
import { finding } from '../../messages/findings/index.ts';
import { message } from '../../messages/index.ts';
import type { Language } from '../../messages/wording.ts';
import { outputChanges, outputWrites, storesAtOutputKey } from '../agents/output-key.ts';
import { readTopic, type Topic } from '../agents/topic.ts';
import { looseForm } from '../agents/vote.ts';
import { historyEntry } from '../history-entry.ts';
import { userMessage } from '../prompts/messages.ts';
import { checkTemplate, readTemplate, requireSound, type Template } from '../prompts/template.ts';
import type { StepContext } from '../step-context.ts';
import type { RequestNeed, StepType } from '../step-type.ts';

const schema = fields({
  step_config: fields(
    {
      roles: z.array(z.string()).min(2),
      rounds: integer(1).default(2),
      task_source: reference.default('$outer_context'),
      role_prompts: dictionary(prose).default({}),
      judge_prompt: prose.min(1),
      llm_config: optional(llmConfigSchema),
      role_llm_configs: dictionary(modelChoiceSchema).default({}),
      judge_llm_config: optional(modelChoiceSchema),
      stop_when_unchanged: optional(integer()),
      output_memory_key: code.default(''),
      output_namespace: z.string().default('debate'),
    },
    ['task_source', 'roles', 'rounds', 'judge_prompt'],
  ),
});

type Config = z.output<typeof schema>['step_config'];
type Turn = { round: number; role: string; argument: string };
type Placeholder = 'task' | 'transcript' | 'role' | 'round';

interface Speaker {
  text: string;
  template: Template<Placeholder>;
  settings: ModelChoice[];
}

const wording = {
  en: {
    rolePrompt:
      '## Topic of the debate\n{task}\n\n## What has been said\n{transcript}\n\n' +
      'This is round {round}, and you speak as "{role}". Make one short argument from that position, ' +
      'taking up what the others have said, if anything. Write only the argument.',
    blank: {
      roles: ['Advocate', 'Critic'],
      judge_prompt:
        'The question: {task}\n\nThe debate:\n{transcript}\n\nWeigh both sides and give your verdict.',
    },
    silence: '(Nobody has spoken yet.)',
    label: (roles: string, rounds: number) => `DEBATE: ${roles} × ${rounds} rounds`,
  },
  ru: {
    rolePrompt:
      '## Тема дебатов\n{task}\n\n## Что уже сказано\n{transcript}\n\n' +
      'Идёт раунд {round}, ваша роль — «{role}». Приведите один краткий довод с этой позиции ' +
      'и откликнитесь на слова других участников, если они уже выступали. Напишите только сам довод.',
    blank: {
      roles: ['Сторонник', 'Критик'],
      judge_prompt:
        'Вопрос: {task}\n\nХод дебатов:\n{transcript}\n\nВзвесьте доводы сторон и вынесите решение.',
    },
    silence: '(Пока никто не выступал.)',
    label: (roles: string, rounds: number) => `ДЕБАТЫ: ${roles} × ${rounds} раундов`,
  },
};

function roleSpeaker(role: string, config: Config, chain: Chain, language: Language): Speaker {
  const text = own(config.role_prompts, role) || wording[language].rolePrompt;
  return {
    text,
    template: readTemplate(`role_prompts.${role}`, text, ['task', 'role', 'round', 'transcript']),
    settings: [own(config.role_llm_configs, role) ?? config.llm_config, chain.default_llm_config],
  };
}

function judgeSpeaker(config: Config, chain: Chain): Speaker {
  return {
    text: config.judge_prompt,
    template: readTemplate<Placeholder>('judge_prompt', config.judge_prompt, ['task', 'transcript']),
    settings: [config.judge_llm_config ?? config.llm_config, chain.default_llm_config],
  };
}

/** How many repeated rounds end the debate early. */
const patienceOf = ({ stop_when_unchanged: rounds }: Config): number =>
  rounds && rounds > 0 ? rounds : Infinity;

function transcriptPieces(turns: readonly Turn[], language: Language): Piece[] {
  if (turns.length === 0) return [wording[language].silence];
  return turns.map(
    ({ round, role, argument }, index) => `${index ? '\n' : ''}[Round ${round} · ${role}] ${argument}`,
  );
}

interface Floor {
  topic: Topic;
  turns: Turn[];
  context: StepContext;
}

async function speak(
  { template, settings }: Speaker,
  { topic, turns, context }: Floor,
  seat?: Omit<Turn, 'argument'>,
): Promise<string> {
  const request = template.fill({
    task: [topic.value],
    transcript: transcriptPieces(turns, context.inputs.language),
    role: seat ? [seat.role] : [],
    round: seat ? [String(seat.round)] : [],
  });
  const { text } = await context.askModel({
    purpose: seat ? message('round', { number: seat.round, role: seat.role }) : message('judge'),
    messages: [userMessage([...(template.holds('task') ? topic.files : []), ...request])],
    settings,
  });
  return text.trim();
}

/** Whether every seat said in the latest round what it had said in the one before. */
function repeatsItself(turns: readonly Turn[], seats: number): boolean {
  const said = turns.slice(-2 * seats).map(({ argument }) => looseForm(argument));
  return said.length === 2 * seats && said.slice(seats).every((argument, seat) => argument === said[seat]);
}

async function holdRounds(
  config: Config,
  panel: readonly (Speaker & { role: string })[],
  floor: Floor,
): Promise<{ rounds: number; converged: boolean }> {
  let repeats = 0;
  for (let round = 1; round <= config.rounds; round++) {
    for (const { role, ...speaker } of panel)
      floor.turns.push({ round, role, argument: await speak(speaker, floor, { round, role }) });
    repeats = repeatsItself(floor.turns, panel.length) ? repeats + 1 : 0;
    if (repeats >= patienceOf(config)) return { rounds: round, converged: true };
  }
  return { rounds: config.rounds, converged: false };
}

export const debateStep: StepType<z.output<typeof schema>> = {
  traits: { family: 'agents', stores: storesAtOutputKey },
  blank: (language) => ({ step_config: wording[language].blank }),
  schema,

  needs({ own: { step_config: config } }, chain) {
    const { roles, rounds, task_source: source } = config;
    const request = (
      { text, template, settings }: Speaker,
      turnsHeard: number,
    ): Omit<RequestNeed, 'least' | 'most'> => ({
      text,
      settings,
      references: template.holds('task') ? [source] : [],
      ownReplies: template.holds('transcript') ? turnsHeard : 0,
    });
    const least = Math.min(rounds, patienceOf(config) + 1);
    return {
      references: [{ key: 'step_config.task_source', source }],
      writes: outputWrites(config),
      requests: [
        ...roles.map((role, seat) => ({
          ...request(roleSpeaker(role, config, chain, 'en'), (rounds - 1) * roles.length + seat),
          least,
          most: rounds,
        })),
        { ...request(judgeSpeaker(config, chain), rounds * roles.length), least: 1, most: 1 },
      ],
    };
  },

  check({ own: { step_config: config } }, { chain, inputs }) {
    const roles = new Set(config.roles);
    return [
      ...[...roles].flatMap((role) => roleSpeaker(role, config, chain, inputs.language).template.fault ?? []),
      ...checkTemplate('judge_prompt', judgeSpeaker(config, chain).template, 'transcript'),
      ...(['role_prompts', 'role_llm_configs'] as const).flatMap((key) =>
        Object.keys(config[key])
          .filter((name) => !roles.has(name))
          .map((name) => finding('debate-role-unknown', { key, name, roles: [...roles].join(', ') })),
      ),
    ];
  },

  async run(step, context) {
    const config = step.own.step_config;
    const { language } = context.inputs;
    const panel = config.roles.map((role) => ({
      role,
      ...roleSpeaker(role, config, context.chain, language),
    }));
    const judge = judgeSpeaker(config, context.chain);
    requireSound(...[...panel, judge].map(({ template }) => template));

    const floor: Floor = { topic: readTopic(config.task_source, context), turns: [], context };
    const { rounds, converged } = await holdRounds(config, panel, floor);
    const verdict = await speak(judge, floor);
    const label = wording[language].label(config.roles.join(', '), rounds);
    return {
      result: verdict,
      data: {
        verdict,
        transcript: floor.turns,
        rounds_executed: rounds,
        role_call_count: floor.turns.length,
        topic: floor.topic.text,
        rounds_configured: config.rounds,
        converged,
        convergence_reason: converged
          ? `No role changed its argument after round ${rounds - patienceOf(config)}.`
          : null,
      },
      entry: historyEntry(step, language, { label, body: verdict }),
      changes: outputChanges(config, verdict),
    };
  },
};
