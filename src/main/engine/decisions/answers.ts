// A decision model's response, read into one shape whatever the provider.
import { objectOrEmpty } from '../../chain/care.ts';
import { isJsonObject, own, type Json, type JsonObject } from '../../chain/json.ts';
import type { Usage } from '../../log/chat.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { applyFormatSpec, parseFormatSpec } from '../python/format-spec.ts';
import { roundScaled } from '../python/numbers.ts';
import { firstCharacters, jsonText, resultText } from '../python/text.ts';
import type { DecisionConfig } from './config.ts';
import { kindOf, optionsOf, type Question, type QuestionKind } from './questions.ts';

type Reading = {
  value: Json;
  probabilities: Record<string, number>;
  probability?: number;
  choice?: string;
  score?: number;
  level?: string;
};

export type Answer = Reading & {
  type: QuestionKind;
  confidence: number | null;
  refused: boolean;
  uncertain: boolean;
  fallback_applied: boolean;
};

function unusable({ name }: Question, key: string, found: Json = null): never {
  throw new RepriseError('decision-answer-unusable', {
    name,
    key,
    found: firstCharacters(jsonText(found), 80),
  });
}

const numberUpTo = (most: number, question: Question, key: string, found: Json | undefined): number =>
  typeof found === 'number' && found >= 0 && found <= most ? found : unusable(question, key, found);

function probabilitiesOf(question: Question, given: Json = null): Reading['probabilities'] {
  if (given === null) return {};
  if (typeof given !== 'object') return unusable(question, 'probabilities', given);
  const options = optionsOf(question);
  const optionAt = (key: Json = null): string =>
    options.find((option) => option === key) ??
    (/^\d+$/.test(resultText(key)) ? options[Number(key)] : undefined) ??
    unusable(question, 'probabilities', key);
  const pairs = Array.isArray(given)
    ? given.map((item, place) =>
        isJsonObject(item) ? [item.label ?? item.value, item.probability] : [place, item],
      )
    : Object.entries(given);
  return Object.fromEntries(
    pairs.map(([key, share]) => [optionAt(key), numberUpTo(1, question, 'probabilities', share)]),
  );
}

const readers: Record<QuestionKind, (question: Question, given: JsonObject) => Reading> = {
  predicate(question, given) {
    const probability = numberUpTo(1, question, 'probability', given.probability ?? given.noul);
    const probabilities = { true: probability, false: 1 - probability };
    return { value: probability >= question.threshold, probability, probabilities };
  },
  choice(question, given) {
    const choice =
      optionsOf(question).find((value) => value === given.choice) ??
      unusable(question, 'choice', given.choice);
    return { value: choice, choice, probabilities: probabilitiesOf(question, given.probabilities) };
  },
  score(question, given) {
    const labels = optionsOf(question);
    const score = numberUpTo(labels.length - 1, question, 'score', given.score);
    const level = labels[Number(roundScaled(score, 0))] ?? '';
    return { value: score, score, level, probabilities: probabilitiesOf(question, given.probabilities) };
  },
};

function readAnswer(question: Question, given: Json = null): Answer {
  if (given !== null && !isJsonObject(given)) return unusable(question, 'answer', given);
  const type = kindOf(question);
  const { min_confidence: least, fallback } = question;
  const said = given?.type === 'refusal' ? null : given;
  const stated = said?.confidence ?? null;
  const confidence = stated === null ? null : numberUpTo(1, question, 'confidence', stated);
  const uncertain = !said || (least !== null && (confidence === null || confidence < least));
  const fallsBack = uncertain && fallback !== null;
  return {
    type,
    ...(said ? readers[type](question, said) : { value: null, probabilities: {} }),
    ...(fallsBack && { value: fallback }),
    confidence,
    refused: !said,
    uncertain,
    fallback_applied: fallsBack,
  };
}

function answersByName({ provider }: DecisionConfig, response: JsonObject): JsonObject {
  const { answers = provider === 'openrouter' ? response : null } = response;
  if (provider === 'openrouter' && isJsonObject(answers)) return answers;
  if (provider === 'openrouter' || !Array.isArray(answers)) throw new RepriseError('decision-no-answers');
  const named = new Map<string, Json>();
  for (const answer of answers) {
    const { name } = objectOrEmpty(answer);
    if (typeof name !== 'string') continue;
    if (named.has(name)) throw new RepriseError('decision-answered-twice', { name });
    named.set(name, answer);
  }
  return Object.fromEntries(named);
}

export function readAnswers(config: DecisionConfig, response: JsonObject): Map<string, Answer> {
  const given = answersByName(config, response);
  return new Map(config.questions.map((asked) => [asked.name, readAnswer(asked, own(given, asked.name))]));
}

const twoPlaces = (value: number): string => applyFormatSpec(value, parseFormatSpec('.2f'));

export function answerText({ value, score, level }: Answer): string {
  if (value === null) return 'refused';
  return score === undefined ? resultText(value) : `${twoPlaces(score)} (${level})`;
}

export function answerLine(name: string, answer: Answer): string {
  const { probability, confidence, uncertain } = answer;
  const sureness =
    probability === undefined
      ? confidence !== null && `(confidence=${twoPlaces(confidence)})`
      : `(p=${twoPlaces(probability)})`;
  return [`${name}=${answerText(answer)}`, sureness, uncertain && '[uncertain]'].filter(Boolean).join(' ');
}

const amount = (value: Json | undefined): number | null =>
  typeof value === 'number' && value >= 0 ? value : null;

/** Undefined if the response counts nothing. */
export function usageOf(response: JsonObject): Usage | undefined {
  const usage = objectOrEmpty(response.usage);
  const prompt = amount(usage.input_tokens ?? usage.inputTokens);
  const completion = amount(usage.output_tokens ?? usage.outputTokens);
  const cost = amount(usage.cost);
  if (prompt === null && completion === null && cost === null) return undefined;
  return { prompt: prompt ?? 0, completion: completion ?? 0, cached: 0, reasoning: 0, cost };
}
