import { Check, Copy, Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { saveFile } from '../lib/save-file.ts';
import { IconButton } from './button.tsx';
import { toast } from './toast.tsx';

export function CopyButton({ text, label }: { text: string; label?: string }): ReactNode {
  const { t } = useTranslation();
  const [copied, setCopied] = useState(false);
  function copy(): void {
    navigator.clipboard.writeText(text).then(
      () => {
        setCopied(true);
        setTimeout(() => setCopied(false), 1500);
      },
      () => toast(t('copyRefused'), { failed: true }),
    );
  }
  return (
    <IconButton
      size="sm"
      icon={copied ? Check : Copy}
      label={copied ? t('copied') : (label ?? t('copy'))}
      onClick={copy}
    />
  );
}

export function SaveButton({
  text,
  fileName,
  label,
}: {
  text: string;
  fileName: string;
  label?: string;
}): ReactNode {
  const { t } = useTranslation();
  return (
    <IconButton
      size="sm"
      icon={Download}
      label={label ?? t('saveAsFile')}
      onClick={() => saveFile(fileName, text)}
    />
  );
}
