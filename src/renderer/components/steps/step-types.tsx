import type { LucideIcon } from 'lucide-react';
import { createElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isKnownType, stepView } from '../../steps/index.ts';

export const stepTypeIcon = (type: string): LucideIcon => stepView(type).icon;

export function StepTypeIcon({ type }: { type: string }): ReactNode {
  return createElement(stepTypeIcon(type));
}

/** Gives the name of a step type, and one line on what it does. */
export function useStepTypes(): (type: string) => { name: string; description: string } {
  const { t } = useTranslation('steps');
  return (type) =>
    isKnownType(type)
      ? { name: t(`types.${type}.name`), description: t(`types.${type}.description`) }
      : { name: type, description: t('unknownType') };
}
