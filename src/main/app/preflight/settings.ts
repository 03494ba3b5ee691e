// A run's settings: those that were asked for, laid over the earlier run's or the defaults.
import { resolve } from 'node:path';
import { allSteps, type Chain } from '../../chain/chain.ts';
import { needsOf } from '../../engine/registry.ts';
import { defaultTemperature, type AttachedFile, type RunInputs } from '../../engine/run-inputs.ts';
import { givenOf, runSettings } from '../../engine/run-settings.ts';
import type { LocalSetup, RunSetup } from '../../library/runs/setup.ts';
import { answersLeft, questionsSettled } from '../history/resumable.ts';
import { chainLanguage } from './language.ts';
import { namedValuesFor } from './named-inputs.ts';
import type { ReadingChoices } from './reading.ts';
import type { RunChoices } from './request.ts';
import type { RunSubject } from './subject.ts';

/** A system prompt that came from the chain follows the chain when a rerun takes a newer version. */
function systemPromptOf({ chain, earlier }: RunSubject): string {
  const before = earlier?.setup.inputs.systemPrompt;
  const wasGiven = earlier && before !== (earlier.chainDocument.system_prompt ?? '');
  return (wasGiven ? before : chain.system_prompt) ?? '';
}

export function inputsFor(
  subject: RunSubject,
  options: RunChoices,
  {
    files,
    model,
    reading,
    reasoningEffort,
  }: { files: AttachedFile[]; model: string; reading: ReadingChoices } & Pick<RunInputs, 'reasoningEffort'>,
): RunInputs {
  const before = subject.earlier?.setup.inputs;
  const limits = { ...before?.historyLimits };
  const { maxEntries = limits.maxEntries, strategy = limits.strategy } = options.historyLimits ?? {};
  return {
    input: options.input ?? subject.task,
    files,
    language: options.language ?? before?.language ?? chainLanguage(subject.chain, subject.task),
    systemPrompt: options.systemPrompt ?? systemPromptOf(subject),
    model: {
      model,
      temperature: options.temperature ?? before?.model.temperature ?? defaultTemperature,
      max_tokens: options.maxTokens ?? before?.model.max_tokens ?? null,
    },
    memory: options.memory ?? before?.memory,
    // Those of a resume go into the log, so that they change nothing that is replayed.
    events: { ...before?.events, ...(subject.kind !== 'resume' && options.events) },
    ...givenOf(runSettings, { reasoningEffort }),
    ...givenOf(runSettings, before),
    ...givenOf(runSettings, options),
    ...reading,
    runtimeInput: namedValuesFor(subject.chain.document, options.runtimeInput, before?.runtimeInput),
    historyLimits:
      maxEntries || strategy ? { maxEntries: maxEntries ?? 0, strategy: strategy ?? 'oldest' } : undefined,
  };
}

export function budgetFor({ earlier }: RunSubject, { budget }: RunChoices): RunSetup['budget'] {
  const before = earlier?.setup.budget;
  return { maxTokens: budget?.maxTokens ?? before?.maxTokens, maxCost: budget?.maxCost ?? before?.maxCost };
}

/** Tool files are a setting, so a rerun keeps them. Trust and force were given for one run, so only a resume does. */
export function consentFor(
  { kind, earlier, faults = [] }: RunSubject,
  request: RunChoices,
): Omit<LocalSetup, 'endpoint'> {
  const resumed = kind === 'resume' ? earlier : undefined;
  const before = resumed?.setup.local;
  const { toolFiles = [], answers = [] } = request;
  return {
    toolFiles:
      toolFiles.length > 0 ? toolFiles.map((path) => resolve(path)) : (earlier?.setup.local?.toolFiles ?? []),
    trust: request.trust ?? before?.trust ?? false,
    force: faults.length === 0 && (request.force ?? before?.force ?? false),
    answers: resumed && answers.length === 0 ? answersLeft(resumed) : answers,
    askedBefore: resumed ? questionsSettled(resumed.view) : 0,
  };
}

export function asksForSecret(chain: Chain): boolean {
  return allSteps(chain).some(([step, owner]) => needsOf(step, owner).question?.secret);
}
