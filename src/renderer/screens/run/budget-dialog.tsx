import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { BudgetFields, type BudgetTexts } from '../../components/budget-fields.tsx';
import { Dialog, showDialog } from '../../components/dialog.tsx';
import { useFormat } from '../../lib/format.ts';

interface BudgetQuestion {
  budget: BudgetTexts;
  spent: { tokens: number | null; cost: number | null };
  resume: (budget: BudgetTexts) => void;
}

function BudgetDialog({
  budget: before,
  spent,
  resume,
  onClose,
}: BudgetQuestion & { onClose: () => void }): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const format = useFormat();
  const [budget, setBudget] = useState<BudgetTexts>({
    maxTokens: before.maxTokens && 2 * Math.max(before.maxTokens, spent.tokens ?? 0),
    maxCost: before.maxCost && 2 * before.maxCost,
  });
  const amounts = [
    ...(spent.tokens === null ? [] : [t('common:count.tokens', { count: spent.tokens })]),
    ...(spent.cost === null ? [] : [format.dollars(spent.cost)]),
  ];
  // A limit that a resume leaves out stays as it was, so emptying its field would not lift it.
  const dropsLimit = (['maxTokens', 'maxCost'] as const).some((key) => before[key] && !budget[key]);
  return (
    <Dialog
      title={t('budget.title')}
      description={[t('budget.hint'), amounts.length > 0 && t('budget.spent', { amount: amounts.join(', ') })]
        .filter(Boolean)
        .join(' ')}
      onClose={onClose}
      submit={{
        label: t('actions.resume'),
        disabled: dropsLimit,
        run() {
          onClose();
          resume(budget);
        },
      }}
    >
      <BudgetFields budget={budget} onChange={setBudget} />
    </Dialog>
  );
}

export function askForBudget(question: BudgetQuestion): void {
  showDialog((close) => <BudgetDialog {...question} onClose={close} />);
}
