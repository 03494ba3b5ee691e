import { objectOrEmpty } from '../../../../main/chain/care.ts';
import type { WrittenStep } from '../../../../main/chain/editing/steps.ts';
import type { Json, JsonObject } from '../../../../main/chain/json.ts';
import type { CallKind } from '../../../../main/log/call-kinds.ts';
import { purposeOfCall } from '../../../../main/log/events.ts';
import type { Effect, Execution } from '../../../../main/log/run-view.ts';
import type { Message } from '../../../../main/messages/wording.ts';
import type { Run } from '../use-run.ts';

/** One pass of one step. */
export interface PassProps {
  run: Run;
  step: WrittenStep;
  execution: Execution;
}

// An imported run may hold anything, so a step's data is read without trust.
export const dataOf = ({ outcome, failure }: Execution): Json => (outcome ?? failure)?.data ?? null;
export const fieldsOf = (execution: Execution): JsonObject => objectOrEmpty(dataOf(execution));
export const resultOf = ({ outcome, failure }: Execution): string => (outcome ?? failure)?.result ?? '';
export const asText = (value: Json | undefined): string => (typeof value === 'string' ? value : '');

/** What the last call of that kind was given. */
export function requestOf({ effects }: Execution, kind: CallKind): JsonObject {
  const call = effects.findLast((effect) => effect.call.kind === kind)?.call;
  return call && call.kind !== 'model' ? objectOrEmpty(call.request) : {};
}

export const purposeOf = ({ call }: Effect): Message | undefined =>
  call.kind === 'model' ? purposeOfCall(call) : undefined;
export const replyOf = ({ end, streamed }: Effect): string => end?.reply?.text ?? streamed?.text ?? '';
export const reasoningOf = ({ end, streamed }: Effect): string =>
  end?.reply?.reasoning?.text ?? streamed?.reasoning ?? '';
