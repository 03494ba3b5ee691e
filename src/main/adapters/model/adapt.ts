// What a server's refusal of a request blames, so that the request can go again without it.
import type { ModelRequest } from '../../engine/ports/model.ts';
import { note, type Note } from '../../messages/notes/index.ts';
import { mentions, type Adaptable, type Parameter, type Refusals } from './adaptable.ts';
import { isPastWindow, ServerFault, wordsOf } from './failure.ts';
import type { RequestBody } from './request-body.ts';
import { at, listAt, textAt } from './wire.ts';

export interface Refusal {
  refused: Adaptable;
  /** False if only this request's value or schema was at fault. */
  lasting: boolean;
}

export function usesResponses({ tools }: RequestBody, refused: Refusals): boolean {
  return (
    !refused.has('responses') &&
    (refused.has('chat') || (tools !== undefined && refused.has('tools_in_chat')))
  );
}

/** The adaptable parameters that a body holds. */
export function parametersOf(body: RequestBody): Parameter[] {
  const plain: Parameter[] = (
    ['stream_options', 'temperature', 'max_tokens', 'reasoning_effort'] as const
  ).filter((name) => body[name] !== undefined);
  const parts = body.messages.flatMap((message) => listAt(message, 'content'));
  if (parts.some((part) => at(part, 'cache_control'))) plain.push('cache_control');
  const format = body.response_format?.type;
  return format && format !== 'text' ? [...plain, format] : plain;
}

export function isBadRequest(error: unknown): error is ServerFault {
  return error instanceof ServerFault && (error.status === 400 || error.status === 422);
}

const pointsToResponses =
  /v1\/responses|responses (api|endpoint)|not a chat model|chatCompletion operation does not work/i;

/** Some of OpenAI's models take tools, or anything at all, only through Responses. A gateway may lack that route. */
function routeRefusal(fault: ServerFault, body: RequestBody, refused: Refusals): Refusal | undefined {
  if (usesResponses(body, refused))
    return [404, 405, 501].includes(fault.status) ? { refused: 'responses', lasting: false } : undefined;
  if (![400, 404, 422].includes(fault.status)) return undefined;
  const words = wordsOf(fault.body).slice(0, 500);
  const isOfTools = body.tools !== undefined && /\btools?\b/i.test(words);
  const blamesReasoning = isOfTools && mentions.reasoning_effort.test(words);
  const ways: Adaptable[] = [];
  if (blamesReasoning || pointsToResponses.test(words)) ways.push(isOfTools ? 'tools_in_chat' : 'chat');
  if (blamesReasoning) ways.push('reasoning_with_tools');
  const untried = ways.find((way) => !refused.has(way));
  return untried && { refused: untried, lasting: true };
}

const outOfRange =
  /range|between|(less|greater|more) than|at (most|least)|m(ax|in)imum|too (large|high|low)|exceed|[<>≤≥]|must be/i;
/** A schema is spoken of as such, and not only as the name of the format. */
const ofSchema = /(?<!json_)schema|grammar|strict|additionalProperties|must contain/i;

/** Whether the server would refuse the parameter whatever its value. */
function isLasting(name: Parameter, words: string, body: RequestBody): boolean {
  if (name === 'reasoning_effort' || (name === 'temperature' && (body.temperature ?? 0) > 1)) return false;
  if (name === 'temperature' || name === 'max_tokens') return !outOfRange.test(words);
  if (name === 'json_schema' && at(body, 'response_format', 'json_schema', 'schema', 'type') !== 'object')
    return false;
  return !(name.startsWith('json_') && ofSchema.test(words));
}

function parameterRefusals({ body: said }: ServerFault, body: RequestBody): Refusal[] {
  const sent = parametersOf(body);
  const [words, whole] = [wordsOf(said), JSON.stringify(said)];
  // A body may echo the whole request, so the places that point at the fault are asked first.
  const places = [
    textAt(said, 'error', 'param'),
    JSON.stringify(listAt(said, 'detail').map((fault) => at(fault, 'loc'))),
    textAt(said, 'message'),
    words,
    whole,
  ];
  const named = places
    .map((place) => sent.filter((name) => mentions[name].test(place)))
    .find((names) => names.length > 0);
  const refusals = named
    ? named.map((name) => ({ refused: name, lasting: isLasting(name, words, body) }))
    : sent
        .filter((name) => name.startsWith('json_') && /schema|grammar|strict/i.test(whole))
        .map((name) => ({ refused: name, lasting: false }));
  const wasStrict = at(body, 'response_format', 'json_schema', 'strict') === true;
  return refusals.map((one) =>
    wasStrict && one.refused === 'json_schema' && !one.lasting ? { refused: 'strict', lasting: false } : one,
  );
}

/** What a failure blames of the request that was sent. Nothing in it has been refused before. */
export function refusalsIn(error: unknown, body: RequestBody, refused: Refusals): Refusal[] {
  // A refusal of too long a prompt often names max_tokens, which is not at fault.
  if (!(error instanceof ServerFault) || isPastWindow(error)) return [];
  const ofRoute = routeRefusal(error, body, refused);
  if (ofRoute) return [ofRoute];
  return isBadRequest(error) ? parameterRefusals(error, body) : [];
}

/** Nothing for a change that costs the user nothing. */
export function adaptationNote({ refused, lasting }: Refusal, request: ModelRequest): Note | undefined {
  const { model, temperature } = request.settings;
  switch (refused) {
    case 'chat':
    case 'tools_in_chat':
    case 'responses':
    case 'strict':
      return undefined;
    case 'reasoning_with_tools':
      return note('reasoning-turned-off', { model });
    case 'max_tokens':
      return note('parameter-renamed', { model });
    case 'json_schema':
      return note('schema-not-enforced', { model });
    case 'json_object':
      return note('parameter-dropped', { model, parameter: 'response_format' });
    case 'reasoning_effort':
      return note('value-dropped', { model, parameter: refused, value: request.reasoningEffort ?? 'none' });
    case 'temperature':
    case 'stream_options':
    case 'cache_control':
      return lasting
        ? note('parameter-dropped', { model, parameter: refused })
        : note('value-dropped', { model, parameter: refused, value: temperature });
  }
}
