// Validation faults and preflight findings of the work as it stands, each with the path to its field.
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { useDebounce } from 'use-debounce';
import { textOf } from '../../../main/chain/editing/content.ts';
import { locateFault, locateFinding } from '../../../main/chain/editing/locate.ts';
import { isWithin, type Path } from '../../../main/chain/editing/paths.ts';
import { parseJson } from '../../../main/chain/json-text.ts';
import type { Severity } from '../../../main/messages/finding-wording.ts';
import { client } from '../../api/client.ts';
import { errorText } from '../../api/errors.ts';
import { nameOf } from '../../lib/choose-files.ts';
import { useFormat } from '../../lib/format.ts';
import type { EditorSession } from './session.ts';

export interface Problem {
  path: Path;
  severity: Severity;
  text: string;
  /** It makes the chain invalid, so the chain cannot be saved. */
  isFault: boolean;
}

export interface Review {
  problems: Problem[];
  /** False while the problems are those of an earlier state. */
  isCurrent: boolean;
}

const severities: Severity[] = ['blocker', 'warning', 'note'];

export const problemsWithin = (problems: readonly Problem[], path: Path): Problem[] =>
  problems.filter((problem) => isWithin(problem.path, path));

export const problemsAt = (problems: readonly Problem[], path: Path): Problem[] =>
  problemsWithin(problems, path).filter((problem) => problem.path.length === path.length);

export const worstOf = (problems: readonly Problem[]): Severity | undefined =>
  severities.find((severity) => problems.some((problem) => problem.severity === severity));

function syntaxErrorOf(text: string): unknown {
  try {
    parseJson(text);
    return undefined;
  } catch (error) {
    return error;
  }
}

export function useReview({ work: typed, details, saved }: EditorSession): Review {
  const format = useFormat();
  const [work] = useDebounce(typed, 250);
  const [task] = useDebounce(details.task, 250);
  const { document, parsed } = work.content;
  const text = useMemo(() => textOf(work.content), [work.content]);
  const syntaxError = useMemo(() => (parsed ? undefined : syntaxErrorOf(text)), [parsed, text]);
  const kept = { placeholderData: keepPreviousData, gcTime: 0 };

  // Each answer is located in the document that was checked, since its steps may have been renumbered since.
  const faults = useQuery({
    ...kept,
    queryKey: [['editor', 'faults'], text],
    staleTime: 'static',
    queryFn: async () =>
      (syntaxError ? [] : await client.editor.faults({ text })).map((fault) => ({
        fault,
        path: locateFault(document, fault),
      })),
  });
  const hasFaults = Boolean(syntaxError) || Boolean(faults.data?.length);
  const findings = useQuery({
    ...kept,
    queryKey: [['editor', 'findings'], saved?.id, text, task, work.files.map(nameOf)],
    enabled: faults.isSuccess && !faults.isPlaceholderData && !hasFaults,
    queryFn: async ({ signal }) =>
      (await client.editor.findings({ chainId: saved?.id, text, task, files: work.files }, { signal })).map(
        (finding) => ({
          finding,
          path: locateFinding(document, finding),
        }),
      ),
  });

  const problems = useMemo((): Problem[] => {
    const failure = syntaxError ?? faults.error ?? findings.error;
    if (failure)
      return [{ path: [], severity: 'blocker', text: errorText(failure), isFault: Boolean(syntaxError) }];
    if (hasFaults)
      return (faults.data ?? []).map(({ fault, path }) => ({
        path,
        severity: 'blocker',
        text: format.message(fault.problem),
        isFault: true,
      }));
    return (findings.data ?? []).map(({ finding, path }) => {
      const { problem, remedy } = format.finding(finding);
      return { path, severity: finding.severity, text: `${problem} ${remedy}`, isFault: false };
    });
  }, [syntaxError, hasFaults, faults.data, faults.error, findings.data, findings.error, format]);

  const isAnswered = (query: typeof faults | typeof findings): boolean =>
    !query.isPending && !query.isPlaceholderData;
  return { problems, isCurrent: work === typed && isAnswered(faults) && (hasFaults || isAnswered(findings)) };
}
