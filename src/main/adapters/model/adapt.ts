import { note, type Note } from '../../messages/notes/index.ts';
import { isPastWindow, ServerFault, wordsOf } from './failure.ts';
import type { AdaptableParameter, RequestBody } from './request-body.ts';
import { at, listAt, textAt } from './wire.ts';

export interface ParameterRefusal {
  refused: AdaptableParameter[];
  /** False if only this request's schema was at fault. */
  lasting: boolean;
}

const mentions: Record<AdaptableParameter, RegExp> = {
  stream_options: /stream_options|include_usage/i,
  temperature: /\btemperature\b/i,
  max_tokens: /\bmax_tokens\b/i,
  json_schema: /response_format/i,
  json_object: /response_format|json_object/i,
  cache_control: /cache_control/i,
};

/** The adaptable parameters that a body holds. */
export function parametersOf(body: RequestBody): AdaptableParameter[] {
  const plain: AdaptableParameter[] = (['stream_options', 'temperature', 'max_tokens'] as const).filter(
    (name) => body[name] !== undefined,
  );
  const parts = body.messages.flatMap((message) => listAt(message, 'content'));
  if (parts.some((part) => at(part, 'cache_control'))) plain.push('cache_control');
  const format = body.response_format?.type;
  return format && format !== 'text' ? [...plain, format] : plain;
}

export function isBadRequest(error: unknown): error is ServerFault {
  return error instanceof ServerFault && (error.status === 400 || error.status === 422);
}

/** Which of the parameters that were sent a failure blames, if any. */
export function refusalIn(error: unknown, body: RequestBody): ParameterRefusal | undefined {
  // Such a refusal often names max_tokens, which is not at fault.
  if (!isBadRequest(error) || isPastWindow(error)) return undefined;
  const sent = parametersOf(body);
  const whole = JSON.stringify(error.body);
  // A body may echo the whole request, so the places that point at the fault are asked first.
  const places = [
    textAt(error.body, 'error', 'param'),
    JSON.stringify(listAt(error.body, 'detail').map((fault) => at(fault, 'loc'))),
    textAt(error.body, 'message'),
    wordsOf(error.body),
    whole,
  ];
  for (const place of places) {
    const refused = sent.filter((name) => mentions[name].test(place));
    if (refused.length > 0) return { refused, lasting: true };
  }
  const refused = sent.filter((name) => name.startsWith('json_'));
  return refused.length > 0 && /schema|grammar/i.test(whole) ? { refused, lasting: false } : undefined;
}

export function adaptationNote(parameter: AdaptableParameter, model: string): Note {
  if (parameter === 'max_tokens') return note('parameter-renamed', { model });
  if (parameter === 'json_schema') return note('schema-not-enforced', { model });
  return note('parameter-dropped', {
    model,
    parameter: parameter === 'json_object' ? 'response_format' : parameter,
  });
}
