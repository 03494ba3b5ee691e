import { textOrJson } from '../../chain/json-text.ts';
import { jsonEqual, without, type JsonObject } from '../../chain/json.ts';
import { validateChain } from '../../engine/registry.ts';
import { taskText } from '../../engine/run-inputs.ts';
import { topScope } from '../../log/events.ts';
import { rowsOf } from '../../log/rows.ts';
import type { Execution } from '../../log/run-view.ts';
import { unworded } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import { causeOfDivergence, type DivergenceCause } from './divergence.ts';
import type { LoadedRun } from './load.ts';
import { settingsOf } from './record.ts';

/** One thing that differed before the runs started. A side that lacks it is null. */
export interface InputDifference {
  kind: 'task' | 'file' | 'step' | 'chain' | 'model' | 'setting';
  /** The file's name, the step's number, or the key of the chain or the setting. */
  name: string;
  before: string | null;
  after: string | null;
}

export interface StepSide {
  status: Execution['status'];
  result: string;
  error: string | null;
  /** The same as a message. */
  failure?: Message;
}

export interface StepPair {
  number: number;
  title: string;
  changed: boolean;
  before: StepSide | null;
  after: StepSide | null;
}

export interface Comparison {
  inputs: InputDifference[];
  /** In the order in which they ran. */
  steps: StepPair[];
  first_divergence: number | null;
  /** Of the first divergence. */
  cause: DivergenceCause | null;
}

/** What is compared, and what is shown of it. */
type Facts = Map<string, { value: unknown; text: () => string }>;

function factsOf(object: JsonObject): Facts {
  return new Map(
    Object.entries(object).map(([name, value]) => [name, { value, text: () => textOrJson(value, 2) }]),
  );
}

function fileFacts({ setup }: LoadedRun): Facts {
  return new Map(
    setup.files.map(({ name, sha256 }, index) => {
      const { text = '', memoryText } = setup.inputs.files[index] ?? {};
      return [name.normalize(), { value: [sha256, text], text: () => text || (memoryText ?? '') }];
    }),
  );
}

function stepFacts({ chainDocument }: LoadedRun): Facts {
  const steps = validateChain(chainDocument).chain?.steps ?? [];
  return factsOf(Object.fromEntries(steps.map((step) => [step.number, step.json])));
}

/** Without the port, which a local server may change each time it starts. */
const serverOf = ({ local }: LoadedRun['setup']): string =>
  URL.parse(local?.endpoint?.baseUrl ?? '')?.hostname ?? '';

const standInKeys = ['model_stand_ins', 'tool_stand_ins'];
const standInsOf = ({ local }: LoadedRun['setup'], kind: 'models' | 'tools'): string =>
  local?.standIns?.[kind].map(({ from, to }) => `${from} → ${to}`).join('\n') ?? '';

/** Keys of a chain that no run reads. */
const descriptiveKeys = ['steps', 'metadata', 'name', 'description', 'tags', 'carl_version', 'version'];

const aspects: Record<InputDifference['kind'], (run: LoadedRun) => Facts> = {
  task: ({ setup }) => factsOf({ task: taskText(setup.inputs) }),
  file: fileFacts,
  step: stepFacts,
  chain: ({ chainDocument }) => factsOf(without(chainDocument, descriptiveKeys)),
  model: ({ setup }) =>
    factsOf({
      model: setup.inputs.model.model,
      server: serverOf(setup),
      model_stand_ins: standInsOf(setup, 'models'),
    }),
  setting: ({ setup }) =>
    factsOf({
      ...without(settingsOf(setup), ['model', 'runtime_input']),
      memory: setup.inputs.memory ?? {},
      tools: setup.local?.toolFiles ?? [],
      tool_stand_ins: standInsOf(setup, 'tools'),
    }),
};

function inputDifferences(first: LoadedRun, second: LoadedRun): InputDifference[] {
  // Library format 3 does not say what stood in, which is not to say that nothing did.
  const unknown = first.setup.local?.standIns && second.setup.local?.standIns ? [] : standInKeys;
  return (Object.keys(aspects) as InputDifference['kind'][]).flatMap((kind) => {
    const [before, after] = [aspects[kind](first), aspects[kind](second)];
    return [...new Set([...before.keys(), ...after.keys()])]
      .filter(
        (name) => !unknown.includes(name) && !jsonEqual(before.get(name)?.value, after.get(name)?.value),
      )
      .map((name) => ({
        kind,
        name,
        before: before.get(name)?.text() ?? null,
        after: after.get(name)?.text() ?? null,
      }));
  });
}

function rowsByNumber({ view }: LoadedRun): Map<number, Execution> {
  const top = view.chains.get(topScope);
  return new Map((top ? rowsOf(top) : []).map((row) => [row.step, row]));
}

function sideOf(row: Execution | undefined): StepSide | null {
  if (!row) return null;
  const result = (row.outcome ?? row.failure)?.result ?? '';
  return {
    status: row.status,
    result,
    error: row.failure?.message ?? null,
    failure: row.failure && unworded(row.failure),
  };
}

export function compareRuns(first: LoadedRun, second: LoadedRun): Comparison {
  const [rowsBefore, rowsAfter] = [rowsByNumber(first), rowsByNumber(second)];
  const rows = [...new Map([...rowsBefore, ...rowsAfter]).values()];
  const steps = rows
    .sort((a, b) => a.wave - b.wave || a.position - b.position)
    .map(({ step: number, title }): StepPair => {
      const [before, after] = [sideOf(rowsBefore.get(number)), sideOf(rowsAfter.get(number))];
      const changed = before?.status !== after?.status || before?.result !== after?.result;
      return { number, title, changed, before, after };
    });
  const step = steps.find(({ changed }) => changed)?.number;
  return {
    inputs: inputDifferences(first, second),
    steps,
    first_divergence: step ?? null,
    cause:
      step === undefined
        ? null
        : causeOfDivergence(
            step,
            { run: first, row: rowsBefore.get(step) },
            { run: second, row: rowsAfter.get(step) },
          ),
  };
}
