// Reprise words its own prompts, so a case knows a request only by the `@@markers` in it.
import { setTimeout as sleep } from 'node:timers/promises';
import { startScriptedModel } from '../support/scripted-model.ts';
import type { ReplyRule } from './case.ts';

const markersOf = (body: any) =>
  [...new Set(JSON.stringify(body.messages).match(/@@[a-z0-9_]+/g) ?? [])].sort();

/** A request's markers, then those of its settings that are not the default. */
function describeRequest({ body }: { body: any }) {
  const maxTokens = body.max_tokens ?? body.max_completion_tokens;
  const settings = [
    body.model !== 'scripted' && `model=${body.model}`,
    (body.temperature ?? 0.7) !== 0.7 && `temperature=${body.temperature}`,
    maxTokens && `max_tokens=${maxTokens}`,
  ];
  return [...markersOf(body), ...settings.filter(Boolean)].join(' ');
}

export async function startMarkerModel(rules: ReplyRule[] = [], onRequest?: (markers: string[]) => void) {
  const unsaid = new Map(rules.map((rule) => [rule, [rule.say].flat()]));
  let inFlight = 0;
  let peak = 0;

  const model = await startScriptedModel(async ({ body }) => {
    onRequest?.(markersOf(body));
    const isSeen = (marker: string) => markersOf(body).includes(marker);
    const rule = rules.find(({ when = [], unless = [] }) => when.every(isSeen) && !unless.some(isSeen));
    if (!rule) return { status: 400, message: 'No reply is scripted for this request.' };
    const replies = unsaid.get(rule)!;
    const reply = replies.length > 1 ? replies.shift()! : replies[0]!;
    peak = Math.max(peak, ++inFlight);
    await sleep(rule.delay_ms);
    inFlight--;
    if (typeof reply === 'string' || 'status' in reply) return reply;
    return { calls: reply.tool_calls.map((call) => ({ arguments: {}, ...call })) };
  });
  return { ...model, traffic: () => ({ calls: model.requests.map(describeRequest).sort(), peak }) };
}
