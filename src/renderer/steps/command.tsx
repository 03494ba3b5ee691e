import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { objectOrEmpty } from '../../main/chain/care.ts';
import { listOrEmpty, type Json } from '../../main/chain/json.ts';
import type { Execution } from '../../main/log/run-view.ts';
import { Badge } from '../components/badge.tsx';
import { Button } from '../components/button.tsx';
import { Card, Item, Muted, Row, Stack } from '../components/layout.tsx';
import { Code, TextBlock } from '../components/text-block.tsx';
import { useFormat } from '../lib/format.ts';
import { saveFile } from '../lib/save-file.ts';
import { Labelled } from '../screens/run/step/calls.tsx';
import { asText, fieldsOf, requestOf, type PassProps } from '../screens/run/step/props.ts';
import { Structure } from '../screens/run/step/readable.tsx';

function Artifact({ record }: { record: Json }): ReactNode {
  const { t } = useTranslation('programs');
  const format = useFormat();
  const { path, size_bytes: size, content_base64: content } = objectOrEmpty(record);
  function save(): void {
    const bytes = Uint8Array.from(atob(asText(content)), (byte) => byte.charCodeAt(0));
    saveFile(asText(path).split('/').at(-1) ?? '', new Blob([bytes]));
  }
  return (
    <Item
      icon={<FileText />}
      title={asText(path)}
      detail={typeof size === 'number' && format.bytes(size)}
      actions={
        <Button size="sm" onClick={save}>
          {t('saveFile')}
        </Button>
      }
    />
  );
}

function Started({ execution }: { execution: Execution }): ReactNode {
  const { t } = useTranslation('programs');
  const { command, stdin } = requestOf(execution, 'program');
  if (execution.stepType === 'shell_session')
    return (
      asText(stdin) && (
        <Labelled label={t('script')}>
          <TextBlock mono text={asText(stdin)} />
        </Labelled>
      )
    );
  const words = listOrEmpty(command ?? fieldsOf(execution).command).map(asText);
  const line = words.map((word) => (/^[^\s"']+$/.test(word) ? word : JSON.stringify(word))).join(' ');
  return (
    line && (
      <Labelled label={t('command')}>
        <TextBlock mono text={line} />
      </Labelled>
    )
  );
}

/** What a program printed is exact text, and never Markdown. */
export function ProgramResult({ execution }: PassProps): ReactNode {
  const { t } = useTranslation('programs');
  const data = fieldsOf(execution);
  const [stdout, stderr] = [asText(data.stdout), asText(data.stderr)];
  const gaps = listOrEmpty(objectOrEmpty(data.enforcement_report).gaps).map(asText).join(', ');
  const artifacts = Object.entries(objectOrEmpty(data.artifacts));
  return (
    <Stack gap={4}>
      {stdout ? <TextBlock mono text={stdout} /> : !stderr && <Muted>{t('silent')}</Muted>}
      <Row>
        {typeof data.exit_code === 'number' && (
          <Badge tone={data.exit_code === 0 ? 'neutral' : 'warning'}>
            {t('exit', { code: data.exit_code })}
          </Badge>
        )}
        {(data.stdout_truncated === true || data.stderr_truncated === true) && (
          <Badge tone="warning">{t('cut')}</Badge>
        )}
        {gaps && <Badge tone="warning">{t('gaps', { gaps })}</Badge>}
      </Row>
      {stderr && (
        <Labelled label={t('errors')}>
          <TextBlock mono text={stderr} />
        </Labelled>
      )}
      {artifacts.length > 0 && (
        <Labelled label={t('files')}>
          <Card>
            {artifacts.map(([name, record]) => (
              <Artifact key={name} record={record} />
            ))}
          </Card>
        </Labelled>
      )}
      <Started execution={execution} />
    </Stack>
  );
}

export const hasExited = (execution: Execution): boolean => 'exit_code' in fieldsOf(execution);

export function PlanResult({ execution }: PassProps): ReactNode {
  const { t } = useTranslation('programs');
  const plan = objectOrEmpty(fieldsOf(execution).plan);
  const given = objectOrEmpty(plan.arguments);
  return (
    <Card>
      <Item title={<Code>{asText(plan.capability_id)}</Code>} detail={t('chosen')}>
        {Object.keys(given).length > 0 && <Structure value={given} />}
      </Item>
    </Card>
  );
}
