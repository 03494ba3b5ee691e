import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../../components/button.tsx';
import { Disclosure } from '../../components/disclosure.tsx';
import { Muted, Section, Stack } from '../../components/layout.tsx';
import { Progress } from '../../components/status.tsx';
import { useFormat } from '../../lib/format.ts';
import { showFactsDialog } from './fixes.tsx';
import styles from './preflight.module.css';
import type { PreflightReport } from './start-run.ts';
import { rangeText } from './summary.ts';

function Figure({ name, value, children }: { name: string; value: string; children?: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        <strong>{value}</strong>
        {children}
      </dd>
    </div>
  );
}

function Fit({
  prompt: { tokens, window },
}: {
  prompt: NonNullable<PreflightReport['estimate']['largestPrompt']>;
}): ReactNode {
  const { t } = useTranslation('preflight');
  const format = useFormat();
  const mayOverflow = window !== null && tokens.most > window ? 'warning' : 'accent';
  return (
    <Figure name={t('estimate.largest')} value={rangeText(tokens, format.number)}>
      {window === null
        ? t('estimate.windowUnknown')
        : t('estimate.ofWindow', { window: format.number(window) })}
      {window !== null && (
        <Progress
          label={t('estimate.largest')}
          value={tokens.most}
          max={window}
          tone={tokens.least > window ? 'danger' : mayOverflow}
        />
      )}
    </Figure>
  );
}

export function Estimate({ report: { estimate, model } }: { report: PreflightReport }): ReactNode {
  const { t } = useTranslation(['preflight', 'common', 'reading']);
  const format = useFormat();
  const { calls, tokens, promptTokens, cachedTokens, cost, largestPrompt, assumptions } = estimate;
  if (calls.most === 0) return <Section title={t('estimate.title')} description={t('estimate.noModel')} />;
  return (
    <Section title={t('estimate.title')}>
      <dl className={styles.figures}>
        <Figure name={t('estimate.calls')} value={rangeText(calls, format.number)}>
          {model?.name}
        </Figure>
        <Figure name={t('estimate.tokens')} value={rangeText(tokens, format.rough)}>
          {t('estimate.sent', { range: rangeText(promptTokens, format.rough) })}
          {cachedTokens.most > 0 && `, ${t('reading:cached', { tokens: format.rough(cachedTokens.most) })}`}
        </Figure>
        <Figure
          name={t('estimate.cost')}
          value={cost ? rangeText(cost, format.dollars) : t('common:unknown')}
        >
          {!cost && model?.name && (
            <Button variant="ghost" size="sm" onClick={() => showFactsDialog(model.name, model.endpoint)}>
              {t('fix.setPrice')}
            </Button>
          )}
        </Figure>
        {largestPrompt && <Fit prompt={largestPrompt} />}
      </dl>
      {assumptions.length > 0 && (
        <Disclosure title={t('estimate.assumptions')}>
          <Stack gap={1}>
            {assumptions.map((assumption, index) => (
              <Muted key={index}>{format.note(assumption)}</Muted>
            ))}
          </Stack>
        </Disclosure>
      )}
    </Section>
  );
}
