import type { FindingWording } from '../finding-wording.ts';

export const flowFindings = {
  'step-type-unsupported': {
    severity: 'blocker',
    problem: {
      en: 'Reprise cannot run “{type}” steps.',
      ru: 'Reprise не умеет выполнять шаги типа «{type}».',
    },
    remedy: { en: 'Replace or remove the step.', ru: 'Замените или удалите этот шаг.' },
  },
} as const satisfies Record<string, FindingWording>;
