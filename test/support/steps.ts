// Short ways to write a step in a test.

export const llm = (number: number, dependencies: number[] = [], more: object = {}) => ({
  number,
  title: `S${number}`,
  aim: `Aim ${number}`,
  dependencies,
  ...more,
});

export const tool = (
  number: number,
  tool_name: string,
  dependencies: number[] = [],
  input_mapping: object = {},
  more: object = {},
) => ({
  number,
  title: `S${number}`,
  step_type: 'tool',
  step_config: { tool_name, input_mapping },
  dependencies,
  ...more,
});

export const never = () => new Promise<never>(() => {});

export function failing(): never {
  throw new Error('failed on purpose');
}

/** `ok`, `failed` or `skipped` for each row of a run, by step number. */
export const statuses = ({ rows }: { rows: any[] }) =>
  Object.fromEntries(
    rows.map((row) => [row.step_number, row.skipped ? 'skipped' : ['failed', 'ok'][Number(row.success)]]),
  );

/** A model's reply that calls one function. */
export const calling = (name: string, args: object = {}) => ({
  functionCalls: [{ id: `call-${name}`, name, arguments: JSON.stringify(args) }],
});

export const finishing = (result: unknown) => calling('finish', { result });
