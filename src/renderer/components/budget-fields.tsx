import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NumberField } from './number-field.tsx';

export interface BudgetTexts {
  maxTokens?: number;
  maxCost?: number;
}

interface BudgetFieldsProps {
  budget: BudgetTexts;
  hints?: Record<keyof BudgetTexts, string>;
  onChange: (budget: BudgetTexts) => void;
}

export function BudgetFields({ budget, hints, onChange }: BudgetFieldsProps): ReactNode {
  const { t } = useTranslation();
  return (['maxTokens', 'maxCost'] as const).map((limit) => (
    <NumberField
      key={limit}
      kind={limit === 'maxTokens' ? 'count' : 'amount'}
      label={t(`budget.${limit}`)}
      hint={hints?.[limit]}
      placeholder={t('budget.none')}
      value={budget[limit]}
      onChange={(value) => onChange({ ...budget, [limit]: value })}
    />
  ));
}
