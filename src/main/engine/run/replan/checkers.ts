import { z } from 'zod';
import { stringifyJson } from '../../../chain/json-text.ts';
import { own, type Json } from '../../../chain/json.ts';
import type { ModelChoice } from '../../../chain/model-settings.ts';
import { verdictSchema, type Checker, type Verdict } from '../../../chain/replan-policy.ts';
import type { BudgetUsage } from '../../../log/events.ts';
import type { Execution } from '../../../log/run-view.ts';
import { causeOf, RepriseError } from '../../../messages/errors/index.ts';
import { message } from '../../../messages/index.ts';
import type { Language } from '../../../messages/wording.ts';
import type { Effects } from '../../step-context.ts';
import { because, verdict, type Explained } from './votes.ts';

/** What a checker is told. A registered checker gets it as its arguments. */
export type CheckerInput = {
  step_number: number;
  step_title: string;
  step_type: string;
  step_success: boolean;
  step_result: string;
  step_result_data: Json;
  step_error: string | null;
  history: string[];
  recent_errors: string[];
  checkpoint_names: string[];
  checkpoint_steps: number[];
  budget_snapshot: BudgetUsage;
  metadata: { step_results_total: number };
};

export interface CheckerContext {
  judged: Execution;
  /** Built on demand: it grows with the run, and rules do not need it. */
  input: () => CheckerInput;
  effects: Effects;
  language: Language;
  defaultSettings: ModelChoice;
}

type CheckerOf<Type> = Extract<Checker, { type: Type }>;

export async function askChecker(checker: Checker, hearing: CheckerContext): Promise<Explained> {
  if (checker.type === 'rule_based') return applyRules(checker, hearing.judged);
  try {
    return await (checker.type === 'llm' ? askModel(checker, hearing) : askTool(checker, hearing));
  } catch (error) {
    return verdict({
      action: 'fail',
      confidence: 0,
      ...because(message('checker-failed', { name: checker.name, ...causeOf(error) })),
    });
  }
}

function applyRules(rules: CheckerOf<'rule_based'>, { failure, outcome }: Execution): Verdict {
  const { name, confidence } = rules;
  if (failure && rules.trigger_on_failed_step) {
    return verdict({
      action: rules.action_on_failure,
      ...because(message('checker-saw-failure', { name })),
      confidence,
      suggested_target: rules.rollback_target_on_failure,
      regeneration_hints: rules.feedback_on_failure,
    });
  }
  const holdsAny = (text: string | undefined, parts: string[]): boolean =>
    parts.some((part) => text?.toLowerCase().includes(part.toLowerCase()));
  const inError = holdsAny(failure?.message, rules.error_substrings);
  if (!inError && !holdsAny((outcome ?? failure)?.result ?? '', rules.result_substrings))
    return verdict({ ...because(message('checker-no-match', { name })), confidence });
  return verdict({
    action: rules.action_on_match,
    ...because(message(inError ? 'checker-matched-error' : 'checker-matched-result', { name })),
    confidence,
    suggested_target: rules.rollback_target_on_match,
    regeneration_hints: rules.feedback_on_match,
  });
}

async function askTool(
  { name }: CheckerOf<'registered'>,
  { effects, input }: CheckerContext,
): Promise<Verdict> {
  const parsed = verdictSchema.safeParse(await effects.callTool(name, input(), null));
  if (!parsed.success) throw new RepriseError('replan-no-verdict');
  return parsed.data;
}

const ownTemplates: Record<Language, string> = {
  en: `A step of a reasoning chain has just ended. Decide whether the run goes on, tries the step again, goes back or gives up.

Step $step_number, "$step_title" ($step_type). Succeeded: $step_success
Its result: $step_result
Its error: $step_error

Latest history:
$history

Latest errors:
$recent_errors

Saved checkpoints: $checkpoint_names
Rollbacks so far: $budget_snapshot

Choose "continue" unless something is clearly wrong. Answer with one JSON object that fits this schema, with no code fence and no other text:
$schema_json`,
  ru: `Шаг цепочки рассуждений только что завершился. Реши: идти дальше, повторить шаг, вернуться назад или прекратить работу.

Шаг $step_number, «$step_title» ($step_type). Успешен: $step_success
Его результат: $step_result
Его ошибка: $step_error

Последние записи истории:
$history

Последние ошибки:
$recent_errors

Сохранённые контрольные точки: $checkpoint_names
Откаты до сих пор: $budget_snapshot

Выбирай "continue", если нет явной проблемы. Ответь одним объектом JSON по этой схеме, без блока кода и без другого текста:
$schema_json`,
};

function promptFor(checker: CheckerOf<'llm'>, input: CheckerInput, language: Language): string {
  const latest = (items: string[], count: number): string =>
    count > 0 ? items.slice(-count).join('\n') : '';
  const values = {
    schema_json: stringifyJson(z.toJSONSchema(verdictSchema, { io: 'input' })),
    step_number: String(input.step_number),
    step_title: input.step_title,
    step_type: input.step_type,
    step_success: input.step_success ? 'True' : 'False',
    step_result: input.step_result,
    step_error: input.step_error ?? '',
    history: latest(input.history, checker.history_entries),
    recent_errors: latest(input.recent_errors, checker.error_entries),
    checkpoint_names: input.checkpoint_names.join(', '),
    budget_snapshot: stringifyJson(input.budget_snapshot),
  };
  return (checker.prompt_template || ownTemplates[language]).replace(
    /\$(?:\$|([a-z_]\w*)|\{([a-z_]\w*)\})/gi,
    (written, bare?: string, braced?: string) =>
      written === '$$' ? '$' : (own(values, bare ?? braced ?? '') ?? written),
  );
}

function readVerdict(reply: string): Verdict | undefined {
  try {
    return verdictSchema.safeParse(JSON.parse(reply)).data;
  } catch {
    return undefined;
  }
}

async function askModel(
  checker: CheckerOf<'llm'>,
  { effects, input, language, defaultSettings }: CheckerContext,
): Promise<Verdict> {
  const reply = await effects.askModel({
    purpose: message('checker', { name: checker.name }),
    messages: [{ role: 'user', content: [promptFor(checker, input(), language)] }],
    settings: [checker, defaultSettings],
    retryMax: checker.retries,
    acceptAnyReply: true,
  });
  const read = reply.finishReason === 'length' ? undefined : readVerdict(reply.text.trim());
  return (
    read ??
    verdict({
      action: checker.parse_error_action,
      confidence: 0,
      ...because(message('checker-reply-unfit', { name: checker.name })),
    })
  );
}
