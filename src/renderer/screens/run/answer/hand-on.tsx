import { ChevronDown, Copy, Download, FileSpreadsheet, FileText, FileType } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { treeOf } from '../../../../main/text/structured.ts';
import { client } from '../../../api/client.ts';
import { Button } from '../../../components/button.tsx';
import { CopyButton, copyText } from '../../../components/copy-save.tsx';
import { Menu } from '../../../components/menu.tsx';
import { toast } from '../../../components/toast.tsx';
import { useCommands, type Command } from '../../../lib/commands.ts';
import { currentFormat, useFormat } from '../../../lib/format.ts';
import { saveFile } from '../../../lib/save-file.ts';
import { exportRun, nameOf } from '../../runs/actions.ts';
import type { RunDetail } from '../use-run.ts';
import styles from './answer.module.css';

export const formatted = (text: string): Promise<string> =>
  client.answers.html({ text, language: currentFormat().language });

/** The ways in which an answer leaves the app. */
export function HandOn({ detail, answer }: { detail: RunDetail; answer: string }): ReactNode {
  const { t } = useTranslation('answer');
  const { language } = useFormat();
  const saveAs = (format: 'docx' | 'xlsx'): void => exportRun({ id: detail.id, format, language });
  const plain = treeOf(answer) && !answer.startsWith('`') ? 'json' : 'md';
  const saves: Command[] = [
    { label: t('save.docx'), icon: FileText, shortcut: 'w', run: () => saveAs('docx') },
    { label: t('save.xlsx'), icon: FileSpreadsheet, shortcut: 'x', run: () => saveAs('xlsx') },
    { label: t(`save.${plain}`), icon: FileType, run: () => saveFile(`${nameOf(detail)}.${plain}`, answer) },
  ];
  const copy = (): void => copyText(answer, formatted, () => toast(t('copied')));
  useCommands(t('title'), [{ label: t('copy'), icon: Copy, shortcut: 'shift+c', run: copy }, ...saves]);
  return (
    <>
      <CopyButton text={answer} asHtml={formatted} label={t('copy')} />
      <Menu entries={saves}>
        <Button size="sm" icon={Download} aria-label={t('save.label')}>
          <span className={styles.saveLabel}>{t('save.label')}</span>
          <ChevronDown />
        </Button>
      </Menu>
    </>
  );
}
