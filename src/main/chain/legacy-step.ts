import { defaultStepType } from './chain.ts';
import { jsonEqual, without, type Json, type JsonObject } from './json.ts';
import { withProperSpellings } from './spellings.ts';

/** The empty `llm` keys that CARL's legacy step class writes whatever the step's type. */
const padding: Record<string, Json> = {
  aim: '',
  reasoning_questions: '',
  step_context_queries: [],
  stage_action: '',
  example_reasoning: '',
  llm_config: null,
  retry_max: null,
  timeout: null,
};

/** A legacy step without its padding. Every key that holds something stays, so the step runs as before. */
export function toTypedStep(step: JsonObject): JsonObject {
  const isLlm = (withProperSpellings(step, 0).json.step_type ?? defaultStepType) === defaultStepType;
  const candidates: Record<string, Json> = isLlm ? { step_config: null } : padding;
  return without(
    step,
    Object.keys(candidates).filter((key) => jsonEqual(step[key], candidates[key])),
  );
}
