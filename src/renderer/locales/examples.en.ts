export const examples = {
  named: {
    title: 'Named inputs',
    optional: '{{label}} (optional)',
    onePerLine: 'One on each line',
  },
} as const;
