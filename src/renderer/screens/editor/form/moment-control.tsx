import type { ReactNode } from 'react';
import { Input } from '../../../components/field.tsx';
import { useValue } from '../context.ts';
import type { FieldProps } from './frame.tsx';

const twoDigits = (value: number): string => String(value).padStart(2, '0');

/** As this computer's clock shows it, in the form that the input takes. */
function onLocalClock(written: string): string {
  const moment = new Date(written);
  return new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 16) ?? '';
}

function withOffset(local: string): string {
  const behind = new Date(local).getTimezoneOffset();
  const minutes = Math.abs(behind);
  return `${local}:00${behind > 0 ? '-' : '+'}${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;
}

/** A date and a time, which the chain keeps with their offset. */
export function MomentControl({ path, label }: FieldProps & { label?: string }): ReactNode {
  const [value, set] = useValue(path);
  return (
    <Input
      type="datetime-local"
      max="9999-12-31T23:59"
      aria-label={label}
      value={typeof value === 'string' ? onLocalClock(value) : ''}
      onChange={({ target }) => set(target.value && withOffset(target.value), 'typed')}
    />
  );
}
