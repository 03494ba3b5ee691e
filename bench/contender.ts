// What passes between the benchmark and a contender, which runs in a process of its own.
export interface Job {
  /** The chain's file. A peer that cannot read it builds a line of `steps` steps. */
  chain: string;
  steps: number;
  task: string;
  rounds: number;
  eager: boolean;
  /** Where to store runs. */
  folder: string;
  /** Whether CARL, which stores nothing by itself, saves its RunRecord there. */
  keepsRecord: boolean;
}

export interface Round {
  ms: number;
  /** How many steps the contender's own result shows as done. */
  stepsDone: number;
}

export const readJob = (): Job => JSON.parse(process.argv[2] ?? '') as Job;

/** Times `run` in each round, leaves the counting of its steps out of that time, and prints the rounds. */
export async function reportRounds<Result>(
  { rounds }: Job,
  run: (round: number) => Promise<Result>,
  countSteps: (result: Result) => number | Promise<number>,
): Promise<void> {
  const report: Round[] = [];
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    const result = await run(round);
    report.push({ ms: performance.now() - start, stepsDone: await countSteps(result) });
  }
  console.log(JSON.stringify(report));
}
