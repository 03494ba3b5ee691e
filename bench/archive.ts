// A folder to import, laid out as CARE leaves it: chains, an index of runs for each day, and a replay file for each run.
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { prose, word } from './prose.ts';

export const runsPerChain = 10;
const runsPerDay = 500;
export const stepNumbers = [1, 2, 3];

/** Half of the chains have the first tag, and one in a hundred has the second. */
export const tags = { common: 'team:0', rare: 'topic:7' };
/** Every chain and every run has the first word, and a few have the second. */
export const searches = { common: 'review', rare: word(7) };

function chainEntity(index: number): object {
  const care = {
    display_name: `Review ${word(index)} ${index}`,
    description: prose(`description ${index}`, 120),
    task_description: prose(`task ${index}`, 80),
    tags: [`team:${index % 2}`, `topic:${index % 100}`, `year:${2020 + (index % 7)}`],
  };
  const steps = stepNumbers.map((number) => ({
    number,
    title: `Part ${number}`,
    step_type: 'llm',
    dependencies: number > 1 ? [number - 1] : [],
    aim: prose(`aim ${index} ${number}`, 150),
  }));
  return { entity_type: 'chain', entity_id: `chain-${index}`, content: { metadata: { care }, steps } };
}

function replay(index: number): object {
  const rows = stepNumbers.map((number) => ({
    step_number: number,
    step_title: `Part ${number}`,
    step_type: 'llm',
    success: true,
    execution_time: 1,
    result: prose(`result ${index} ${number}`, 300),
  }));
  return {
    success: true,
    total_execution_time: 3,
    history: rows.map((row) => row.result),
    step_results: rows,
  };
}

export function writeArchive(folder: string, chains: number): void {
  for (const name of ['chains', 'runs/replays']) mkdirSync(join(folder, name), { recursive: true });
  for (let index = 0; index < chains; index++)
    writeFileSync(join(folder, 'chains', `${index}.json`), JSON.stringify(chainEntity(index)));
  for (let index = 0; index < chains * runsPerChain; index++) {
    const started = new Date(Date.UTC(2025, 0, 1) + Math.floor((index * 86_400_000) / runsPerDay));
    const id = `cli-${started.toISOString().replace(/[-:]|\.\d+/g, '')}-000`;
    const line = {
      run_id: id,
      chain_id: `chain-${index % chains}`,
      chain_name: `Review ${index % chains}`,
      started_at: started.getTime() / 1000,
      status: 'success',
      extra: { task: prose(`run ${index}`, 80) },
    };
    appendFileSync(
      join(folder, 'runs', `${started.toISOString().slice(0, 10)}.jsonl`),
      `${JSON.stringify(line)}\n`,
    );
    writeFileSync(join(folder, 'runs', 'replays', `${id}.json`), JSON.stringify(replay(index)));
  }
}
