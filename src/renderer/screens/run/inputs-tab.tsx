import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { settingsSent } from '../../../main/log/settings-sent.ts';
import { Badge } from '../../components/badge.tsx';
import { CopyButton } from '../../components/copy-save.tsx';
import { Card, Item, Muted, PageBody, Properties, Property, Row, Section } from '../../components/layout.tsx';
import { Paged } from '../../components/paged.tsx';
import { StatusIcon } from '../../components/status.tsx';
import { Code, TextBlock } from '../../components/text-block.tsx';
import { ValueView } from '../../components/value-view.tsx';
import { useFormat } from '../../lib/format.ts';
import { paths } from '../../lib/route.ts';
import { Files } from './files.tsx';
import { hasChain } from './progress.ts';
import type { Run } from './use-run.ts';

function ChainUsed({ run }: { run: Run }): ReactNode {
  const { t } = useTranslation('runs');
  const { chainId, chainName, chainToday, versionNumber } = run.detail;
  return (
    <Row>
      {chainId && chainToday ? <a href={paths.chain(chainId)}>{chainToday.name}</a> : chainName}
      {versionNumber !== null && <Muted>{t('inputs.version', { number: versionNumber })}</Muted>}
      {chainToday?.isSameVersion === false && hasChain(run) && <Badge>{t('inputs.changedSince')}</Badge>}
      {!chainToday && <Badge>{t('inputs.notInLibrary')}</Badge>}
    </Row>
  );
}

function Settings({ run }: { run: Run }): ReactNode {
  const { t } = useTranslation(['runs', 'common', 'reading', 'settings']);
  const format = useFormat();
  const { id, inputs, baseUrl, budget, rerun, isImported, startedAt } = run.detail;
  const { model, language, systemPrompt, failFast, eager, events = {}, memory = {} } = inputs;
  const { reading = 'whole', passageTokens, pages, reasoningEffort } = inputs;
  const sent = settingsSent(run.view);
  const yesOrNo = (value: boolean | undefined): ReactNode =>
    value !== undefined && t(value ? 'common:yes' : 'common:no');
  const rows: [string, ReactNode][] = [
    [t('inputs.chain'), <ChainUsed key="chain" run={run} />],
    [t('inputs.started'), format.dateTime(startedAt)],
    [
      t('inputs.repeats'),
      rerun && (
        <a href={paths.run(rerun.of)}>
          {rerun.fromStep === undefined
            ? t('inputs.earlierRun')
            : t('inputs.earlierRunFrom', { step: rerun.fromStep })}
        </a>
      ),
    ],
    [t('setting.model'), format.list(sent.model) || (isImported && model.model)],
    [t('setting.base_url'), sent.model.length > 0 && baseUrl],
    [t('setting.temperature'), !isImported && format.list(sent.temperature.map(format.number))],
    [t('setting.max_tokens'), format.list(sent.max_tokens.map(format.number))],
    [t('setting.reasoning_effort'), reasoningEffort && t(`settings:effort.${reasoningEffort}`)],
    [t('setting.language'), t(`inputs.languages.${language}`)],
    [t('setting.system_prompt'), systemPrompt && <TextBlock text={systemPrompt} />],
    [t('common:budget.maxTokens'), budget.maxTokens && format.number(budget.maxTokens)],
    [t('common:budget.maxCost'), budget.maxCost && format.dollars(budget.maxCost)],
    [t('setting.fail_fast'), yesOrNo(failFast)],
    [t('setting.eager'), eager && yesOrNo(eager)],
    [t('setting.reading'), reading !== 'whole' && t(`reading:ways.${reading}`)],
    [t('setting.passage_tokens'), passageTokens && format.number(passageTokens)],
    [t('setting.pages'), pages && <ValueView value={pages} />],
    [t('setting.events'), Object.keys(events).length > 0 && <ValueView value={events} />],
    [t('setting.memory'), Object.keys(memory).length > 0 && <ValueView value={memory} />],
    [
      t('inputs.id'),
      <Row key="id" gap={1}>
        <Code>{id}</Code>
        <CopyButton text={id} />
      </Row>,
    ],
  ];
  return (
    <Properties>
      {rows.map(
        ([name, value]) =>
          value && (
            <Property key={name} name={name}>
              {value}
            </Property>
          ),
      )}
    </Properties>
  );
}

/** All that the run was given, as it was then. */
export function InputsTab({ run }: { run: Run }): ReactNode {
  const { t } = useTranslation(['runs', 'examples']);
  const format = useFormat();
  const { id, inputs, files, findings } = run.detail;
  return (
    <PageBody>
      <Section title={t('inputs.task')}>
        {inputs.input ? <TextBlock text={inputs.input} /> : <Muted>{t('inputs.noTask')}</Muted>}
      </Section>
      {inputs.runtimeInput && (
        <Section title={t('examples:named.title')}>
          <ValueView value={inputs.runtimeInput} />
        </Section>
      )}
      {files.length > 0 && (
        <Section title={t('inputs.files')} description={t('inputs.filesHint')}>
          <Files runId={id} files={files} />
        </Section>
      )}
      <Section title={t('inputs.settings')}>
        <Settings run={run} />
      </Section>
      {findings.length > 0 && (
        <Section title={t('inputs.warnings')}>
          <Card>
            <Paged items={findings}>
              {(finding, index) => (
                <Item
                  key={index}
                  icon={<StatusIcon status={finding.severity} />}
                  title={format.finding(finding).problem}
                  detail={finding.step !== undefined && t('step.numbered', { step: finding.step })}
                />
              )}
            </Paged>
          </Card>
        </Section>
      )}
    </PageBody>
  );
}
