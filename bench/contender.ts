// What passes between the benchmark and a contender, which runs in a process of its own.
export interface Job {
  /** The chain's file. */
  chain: string;
  task: string;
  rounds: number;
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
