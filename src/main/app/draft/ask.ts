// A proposal is asked for by running a chain of one step, which brings the engine's retries, its search for JSON in
// a reply and its check against the schema. The run is not stored.
import { jsonSchemaOf } from '../../engine/chain-schema.ts';
import { parseChain } from '../../engine/registry.ts';
import type { RunInputs } from '../../engine/run-inputs.ts';
import type { Chain } from '../../chain/chain.ts';
import type { Json } from '../../chain/json.ts';
import type { RunEvent } from '../../log/events.ts';
import type { RunView } from '../../log/run-view.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message, unworded } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import type { App } from '../app.ts';
import { openModel, type ResolvedModel } from '../models/index.ts';
import { runUnstored } from '../ports/run-unstored.ts';
import { instruction, material, type DraftBrief, type Rejection } from './prompt.ts';
import { proposalSchema, type Proposal } from './proposal.ts';

const temperature = 0.4;

interface ProposalRequest {
  model: ResolvedModel;
  brief: DraftBrief;
  rejection: Rejection | undefined;
  signal: AbortSignal | undefined;
  /** With the length of the reply so far. */
  onReply: (characters: number) => void;
}

function run(
  app: App,
  chain: Chain,
  { model, brief, rejection, signal, onReply }: ProposalRequest,
): Promise<RunView> {
  let characters = 0;
  function onEvent(event: RunEvent): void {
    if (event.type !== 'delta') return;
    const { text = '', reasoning = '' } = event.delta;
    onReply((characters += text.length + reasoning.length));
  }

  const inputs: RunInputs = {
    input: material(brief, rejection),
    files: [],
    language: 'en',
    systemPrompt: '',
    model: { model: model.model, temperature, max_tokens: null },
  };
  return runUnstored(app, { chain, inputs, model: openModel(app, model), onEvent, signal });
}

/** Gives a fault if another attempt may do better, and throws if the server is the trouble. */
export async function askForProposal(
  app: App,
  question: ProposalRequest,
): Promise<Proposal | { fault: Message }> {
  const schema = proposalSchema(question.brief.tools.map(({ name }) => name));
  const step_config = {
    input_source: '$outer_context',
    instruction,
    schema_name: 'ChainDesign',
    output_schema: jsonSchemaOf(schema) as Json,
  };
  const chain = parseChain({ steps: [{ step_type: 'structured_output', step_config }] });
  const view = await run(app, chain, question);
  question.signal?.throwIfAborted();

  const [step] = view.executions.values();
  if (step?.outcome) return schema.parse(step.outcome.data);
  const { error, reply } = step?.effects.at(-1)?.end ?? {};
  if (reply?.finishReason === 'length') return { fault: message('draft-too-long') };
  if (error && reply?.finishReason !== 'stop')
    throw new RepriseError('draft-request-failed', { model: question.model.model, cause: unworded(error) });
  return { fault: unworded(step?.failure ?? { message: '' }) };
}
