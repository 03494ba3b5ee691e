/** A model step that follows the one before it. */
export const llmStep = (number: number, title: string, more: object = {}) => ({
  number,
  title,
  aim: `${title}, briefly.`,
  dependencies: number > 1 ? [number - 1] : [],
  ...more,
});

interface ChainSketch {
  task?: string;
  description?: string;
  tags?: string[];
  files?: string[];
  steps?: object[];
}

export const chainNamed = (
  name: string,
  { task = 'Summarise the report', description, tags, files = [], steps }: ChainSketch = {},
) => ({
  format_version: 1,
  steps: steps ?? [llmStep(1, 'Summarise')],
  metadata: {
    care: {
      display_name: name,
      description,
      task_description: task,
      tags,
      context_files: files.map((path) => ({ path })),
    },
  },
});
