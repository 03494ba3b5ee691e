import { useMutation, useQuery } from '@tanstack/react-query';
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client, perform, refreshAreas, type Inputs } from '../../api/client.ts';
import { Button, LinkButton } from '../../components/button.tsx';
import { showDialog } from '../../components/dialog.tsx';
import { Picker } from '../../components/picker.tsx';
import { paths } from '../../lib/route.ts';
import { chooseAndAttach, detachFile, locateFile } from '../files/actions.ts';
import { showFileChanges, showFileText } from '../files/file-row.tsx';
import { showEndpointDialog } from '../models/endpoint-dialog.tsx';
import { FactsDialog } from '../models/facts-dialog.tsx';
import { LanguageFix, mayLackLanguage, RecogniseFix } from '../scans/scan-fix.tsx';
import { askForNamedKey } from './key-dialog.tsx';
import type { ReadingForm, RunForm } from './run-options.ts';
import type { ChainRequest, PreflightReport } from './start-run.ts';

export interface FixContext {
  report: PreflightReport;
  /** With these, the fixes that concern only this run are offered too. */
  options?: RunForm;
  onOptions?: (changes: RunForm) => void;
  /** With this, files that do not fit can be read in another way. */
  onReading?: (changes: ReadingForm) => void;
}

export type ReportedFinding = PreflightReport['findings'][number];

type FixProps = FixContext & { finding: ReportedFinding; chainId: string };

const nameIn = (param: ReportedFinding['params'][string] | undefined): string =>
  typeof param === 'string' ? param : '';

function Action({ label, run, main }: { label: string; run: () => void; main?: boolean }): ReactNode {
  return (
    <Button size="sm" variant={main ? 'primary' : 'secondary'} onClick={run}>
      {label}
    </Button>
  );
}

function FileFix({
  finding: { code, file: name = '' },
  chainId,
  report,
  options,
  onOptions,
}: FixProps): ReactNode {
  const { t } = useTranslation(['preflight', 'library']);
  const file = report.files.find((one) => one.name === name && one.origin === 'saved');
  if (!file) return null;
  const stored = Array.isArray(options?.storedFiles) ? options.storedFiles : [];
  const setStored = (names: string[]) => () => onOptions?.({ storedFiles: names });
  const storedCopy = file.has_stored_copy && onOptions && (
    <Action label={t('fix.storedCopy')} run={setStored([...stored, name])} />
  );
  const detach = <Action label={t('library:files.detach')} run={() => detachFile(chainId, file.name)} />;

  switch (code) {
    case 'file-changed':
      return (
        <>
          {file.has_stored_copy && (
            <Action label={t('library:files.showChanges')} run={() => showFileChanges(chainId, name)} />
          )}
          {storedCopy}
        </>
      );
    case 'file-from-stored-copy':
      return (
        onOptions && (
          <Action label={t('fix.todaysFile')} run={setStored(stored.filter((other) => other !== name))} />
        )
      );
    case 'file-unapproved':
      return (
        <>
          <Action
            label={t('fix.approve')}
            run={() => perform(() => client.files.approve({ chainId, name }))}
          />
          {detach}
        </>
      );
    case 'run-file-doubtful':
      return <Action label={t('fix.showText')} run={() => showFileText(chainId, name)} />;
    default:
      return (
        <>
          <Action
            label={t(file.state === 'missing' ? 'library:files.locate' : 'library:files.replace')}
            run={() => locateFile(chainId, name)}
          />
          {file.state === 'missing' && storedCopy}
          {detach}
        </>
      );
  }
}

/** It can take a while: an approved download is made at once. */
function Approve({ chainId, things }: Inputs['approvals']['give']): ReactNode {
  const { t } = useTranslation('preflight');
  const give = useMutation(api.approvals.give.mutationOptions());
  return (
    <Button size="sm" busy={give.isPending} onClick={() => give.mutate({ chainId, things })}>
      {t('fix.approve')}
    </Button>
  );
}

function MapTool({ finding: { params }, chainId }: FixProps): ReactNode {
  const { t } = useTranslation('preflight');
  const tools = useQuery(api.tools.list.queryOptions()).data?.tools ?? [];
  return (
    <>
      <Picker
        label={t('fix.findTool')}
        options={tools.map(({ name }) => ({ value: name }))}
        onPick={(to) => perform(() => client.tools.map({ chainId, tool: nameIn(params.tool), to }))}
      >
        <Button size="sm" icon={ChevronDown}>
          {t('fix.mapTool')}
        </Button>
      </Picker>
      <LinkButton size="sm" href={paths.settings('tools')}>
        {t('fix.addToolFile')}
      </LinkButton>
    </>
  );
}

function MapModel({
  finding: { params },
  chainId,
  report: { model },
  options,
  onOptions,
}: FixProps): ReactNode {
  const { t } = useTranslation(['preflight', 'settings']);
  const endpoint = model?.endpoint ?? undefined;
  const models = useQuery(api.models.list.queryOptions({ input: { endpoint } })).data ?? [];
  function pick(to: string): void {
    if (onOptions && options?.model === params.model) onOptions({ model: to });
    else perform(() => client.models.map({ chainId, endpoint, from: nameIn(params.model), to }));
  }
  return (
    <Picker
      label={t('settings:endpoint.findModel')}
      options={models.map(({ id }) => ({ value: id }))}
      onPick={pick}
    >
      <Button size="sm" icon={ChevronDown}>
        {t('fix.mapModel')}
      </Button>
    </Picker>
  );
}

function editEndpoint(name: string | null | undefined): void {
  perform(async () =>
    showEndpointDialog((await client.models.overview()).endpoints.find((endpoint) => endpoint.name === name)),
  );
}

/** A request that has the finding's file, if this screen knows of one. */
function requestWithFile({ finding, chainId, report, options }: FixProps): ChainRequest | undefined {
  const isSaved = report.files.some(({ name, origin }) => name === finding.file && origin === 'saved');
  return options || isSaved ? { chain: chainId, ...options } : undefined;
}

/** The controls that settle a finding, where there are any. */
export function Fix(props: FixProps): ReactNode {
  const { t } = useTranslation(['preflight', 'reading', 'programs']);
  const { finding, chainId, report, onOptions, onReading } = props;
  const { code, params, step } = finding;
  const endpoint = report.model?.endpoint;
  const link = (label: string, href: string): ReactNode => (
    <LinkButton size="sm" href={href}>
      {label}
    </LinkButton>
  );

  const request = requestWithFile(props);

  if (finding.approval) return <Approve chainId={chainId} things={[finding.approval]} />;
  switch (code) {
    case 'model-not-set-up':
    case 'model-not-chosen':
      return <Action main label={t('fix.chooseModel')} run={() => editEndpoint(endpoint)} />;
    case 'key-refused':
    case 'key-unusable':
      return <Action label={t('fix.enterKey')} run={() => editEndpoint(endpoint)} />;
    case 'decision-key-absent':
      return <Action label={t('fix.enterKey')} run={() => askForNamedKey(nameIn(params.variable))} />;
    case 'model-not-served':
      return <MapModel {...props} />;
    case 'prompt-too-large':
    case 'prompt-may-not-fit':
    case 'files-crowded-out':
      return link(t('fix.models'), paths.settings('models'));
    case 'window-unknown':
      return (
        <Action label={t('reading:setWindow')} run={() => showFactsDialog(nameIn(params.model), endpoint)} />
      );
    case 'pages-file-unknown':
    case 'pages-none':
    case 'pages-not-there':
      return onReading && <Action label={t('reading:pages.useAll')} run={() => onReading({ pages: {} })} />;
    case 'cost-unknown':
      return <Action label={t('fix.setPrice')} run={() => showFactsDialog(nameIn(params.model), endpoint)} />;
    case 'token-budget-too-small':
    case 'cost-budget-too-small':
      return onOptions && <Action label={t('fix.noBudget')} run={() => onOptions({ budget: undefined })} />;
    case 'tool-unknown':
    case 'fallback-tool-unknown':
    case 'replan-checker-unknown':
      return <MapTool {...props} />;
    case 'tool-stands-in':
      return (
        <Action
          label={t('fix.unmap')}
          run={() => perform(() => client.tools.map({ chainId, tool: nameIn(params.tool), to: null }))}
        />
      );
    case 'docker-not-installed':
      return (
        <>
          <Action
            main
            label={t('programs:python.useSandbox')}
            run={() => perform(() => client.tools.settings.set({ sandboxedPython: true }))}
          />
          {link(t('fix.tools'), paths.settings('tools'))}
        </>
      );
    case 'own-command-not-defined':
    case 'own-commands-unusable':
    case 'tool-file-broken':
    case 'tool-file-skipped':
    case 'python-not-installed':
    case 'search-not-set-up':
    case 'search-key-absent':
    case 'search-address-absent':
      return link(t('fix.tools'), paths.settings('tools'));
    case 'endpoint-unreachable':
    case 'program-not-installed':
    case 'program-folder-not-found':
      return <Action label={t('checkAgain')} run={() => void refreshAreas('preflight')} />;
    case 'task-empty':
    case 'file-not-attached':
      return <Action label={t('fix.attach')} run={() => chooseAndAttach(chainId)} />;
    case 'scan-not-recognised':
      return request && <RecogniseFix request={request} />;
    case 'run-file-doubtful':
    case 'run-file-refused':
      return (
        <>
          {mayLackLanguage(params.cause) && <LanguageFix request={request} />}
          <FileFix {...props} />
        </>
      );
    case 'approval-lapsed':
    case 'program-will-ask':
    case 'run-program-cut-short':
      return null;
    default:
      if (finding.file !== undefined) return <FileFix {...props} />;
      return step !== undefined && link(t('fix.editStep'), paths.editor(chainId, { step }));
  }
}

export function showFactsDialog(model: string, endpoint: string | null | undefined): void {
  showDialog((close) => <FactsDialog model={model} endpoint={endpoint ?? undefined} onClose={close} />);
}
