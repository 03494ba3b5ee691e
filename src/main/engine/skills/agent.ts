// The `llm_agent` mode: the model works in a folder of its own, through five functions.
import type { JsonObject } from '../../chain/json.ts';
import { parseReference } from '../../chain/reference.ts';
import type { FunctionOffer } from '../../log/chat.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { describe } from '../../messages/index.ts';
import { runFunctionLoop, type RequestedCall } from '../agents/function-loop.ts';
import { shownFolders, type OutputFile, type Workspace } from '../ports/skills.ts';
import { jsonText, strip } from '../python/text.ts';
import type { SkillConfig } from './config.ts';
import { ask, reach, type SkillJob, type SkillProduct } from './job.ts';
import { readAnswer } from './output-schema.ts';
import { describeWorkspace, fillTask, skillMessages } from './prompt.ts';

function offer(name: string, description: string, texts: string[], optional: JsonObject = {}): FunctionOffer {
  const properties = { ...Object.fromEntries(texts.map((key) => [key, { type: 'string' }])), ...optional };
  return { name, description, parameters: { type: 'object', properties, required: texts } };
}

export const agentFunctions = [
  offer('list_resources', "List the skill's scripts, references and assets.", []),
  offer('read_resource', "Read one of the skill's files, by its path in the skill.", ['resource_path']),
  offer('read_file', 'Read a text file of the workspace or the skill.', ['path']),
  offer('write_file', `Write a text file to ${shownFolders.out}.`, ['filename', 'content']),
  offer('run_script', 'Run a Python or shell script of the skill or the workspace.', ['script_path'], {
    args: { type: 'array', items: { type: 'string' } },
  }),
];

async function answerCall(
  job: SkillJob,
  root: string,
  { name, args, label }: RequestedCall,
): Promise<string> {
  if (!args) return 'Error: the arguments must be one JSON object.';
  // Stored runs hold the label as `place`, and must still find their answers.
  return reach(job, [name, { place: label, arguments: args }], (port, signal) =>
    port.answer(job.use, root, { name, args, timeout: job.config.timeout }, signal),
  );
}

async function converse(
  job: SkillJob,
  workspace: Workspace,
): Promise<{ answer: string; counts: JsonObject }> {
  const { config, skill, context } = job;
  const { language } = context.inputs;
  const task = fillTask(config.task, workspace.inputs);
  const addition = describeWorkspace(workspace, config, language);
  let lastText = '';
  let callsMade = 0;
  const { end, turns } = await runFunctionLoop<string>({
    opening: skillMessages(skill, config, { language, task, addition }),
    functions: agentFunctions,
    maxTurns: config.llm_max_iterations,
    ask: (question) => ask(job, question),
    async respond(text, calls) {
      if (calls.length === 0) return { end: text };
      lastText = text;
      callsMade += calls.length;
      return { answers: await Promise.all(calls.map((call) => answerCall(job, workspace.root, call))) };
    },
  });
  return {
    answer: end ?? (lastText || `The skill reached its limit of ${turns} request(s) with no answer.`),
    counts: { iterations: turns, tool_calls_made: callsMade },
  };
}

function checkAnswer(
  answer: string,
  { output_schema: schema, output_schema_strict: isStrict }: SkillConfig,
): JsonObject {
  if (!schema) return {};
  const reading = readAnswer(answer, schema);
  if ('value' in reading) return { parsed_output: reading.value, schema_validated: true };
  if (isStrict) throw new RepriseError(reading.fault);
  return { schema_validated: false, schema_warnings: [describe(reading.fault, 'terminal')] };
}

function resultOf(answer: string, files: OutputFile[], capture: string): string {
  if (files.length === 0) return answer;
  if (capture === 'files') return jsonText(files);
  return capture === 'both'
    ? strip(`${answer}\n\nOutput files: ${files.map(({ name }) => name).join(', ')}`)
    : answer;
}

export async function runAgent(job: SkillJob): Promise<SkillProduct> {
  const { config, inputs, context } = job;
  const attached = Object.values(config.input_mapping)
    .map((source) => parseReference(source))
    .flatMap((reference) =>
      reference.kind === 'memory' && reference.namespace === 'input' ? [reference.key] : [],
    );
  const workspace = await reach(job, ['open workspace', { inputs, attached }], (port) =>
    port.openWorkspace(context.execution, { inputs, attached }),
  );
  const { answer, counts } = await converse(job, workspace);
  const { root } = workspace;
  const keeping = { patterns: config.output_files_glob, persist: config.persist_workspace };
  const files = await reach(job, ['close workspace', keeping], (port) => port.closeWorkspace(root, keeping));
  return {
    result: resultOf(answer, files, config.output_capture),
    data: {
      ...counts,
      ...checkAnswer(answer, config),
      ...(files.length > 0 && { output_files: files }),
      ...(keeping.persist && { workspace_root: root, persisted_workspace: root }),
    },
    file: (files.find(({ name }) => strip(answer) === `${shownFolders.out}/${name}`) ?? files[0])?.path,
    workspace: keeping.persist ? root : undefined,
  };
}
