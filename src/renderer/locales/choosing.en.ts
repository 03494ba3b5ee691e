// The views of the steps in which a model chooses.
export const choosing = {
  agent: {
    work: 'What it did',
    turns_one: '{{count, number}} turn',
    turns_other: '{{count, number}} turns',
    noCall: 'No single call',
    status: { failed: 'Failed', refused: 'Not run' },
  },
  planner: { none: 'The model chose no action.', step: 'Step {{number}}' },
  decision: {
    probability: 'Probability of yes: {{percent}}%',
    confidence: 'Confidence: {{percent}}%',
    yes: 'Yes',
    no: 'No',
    refused: 'No answer',
    uncertain: 'Uncertain',
    fallback: 'Fallback used',
    caveat: 'The decision model was not sure about: {{names}}.',
  },
  key: { title: 'Save the key {{name}}' },
} as const;
