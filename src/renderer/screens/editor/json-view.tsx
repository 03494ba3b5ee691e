import { json } from '@codemirror/lang-json';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { tags } from '@lezer/highlight';
import CodeMirror, { EditorView } from '@uiw/react-codemirror';
import { findNodeAtLocation, parseTree, type Node } from 'jsonc-parser';
import { useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { contentOf, textOf } from '../../../main/chain/editing/content.ts';
import type { Path } from '../../../main/chain/editing/paths.ts';
import { parseJson } from '../../../main/chain/json-text.ts';
import { errorData } from '../../api/errors.ts';
import { StatusIcon } from '../../components/status.tsx';
import { useEditor } from './context.ts';
import styles from './editor.module.css';
import type { Problem } from './problems.ts';

type Span = { from: number; to: number };

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--accent)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--warning)' },
  { tag: [tags.brace, tags.squareBracket, tags.separator], color: 'var(--ink-muted)' },
]);
const setUp = {
  autocompletion: false,
  highlightSelectionMatches: false,
  syntaxHighlighting: false,
  searchKeymap: false,
};
const severities = { blocker: 'error', warning: 'warning', note: 'info' } as const;

/** Python's NaN and Infinity become numbers of the same length, which the parser can step over. */
const treeOf = (text: string): Node | undefined =>
  parseTree(text.replace(/NaN|-?Infinity/g, (word) => '1'.repeat(word.length)));

/** A plain value is marked whole; an object or a list, or one that lacks the key, at its opening bracket. */
function spanOf(tree: Node | undefined, path: Path): Span {
  const node = tree && findNodeAtLocation(tree, [...path]);
  if (!node) return path.length > 0 ? spanOf(tree, path.slice(0, -1)) : { from: 0, to: 0 };
  return { from: node.offset, to: node.offset + (node.children ? 1 : node.length) };
}

function syntaxSpan({ state: { doc } }: EditorView): Span | undefined {
  try {
    parseJson(doc.toString());
    return undefined;
  } catch (error) {
    const { line = 1, column = 1 } = errorData(error)?.params ?? {};
    const from = Math.min(doc.line(Number(line)).from + Number(column) - 1, doc.length);
    return { from, to: Math.min(from + 1, doc.length) };
  }
}

function diagnosticsOf(view: EditorView, problems: readonly Problem[]): Diagnostic[] {
  const broken = syntaxSpan(view);
  const tree = broken ? undefined : treeOf(view.state.doc.toString());
  return problems.map(({ path, severity, text }) => ({
    ...(broken ?? spanOf(tree, path)),
    severity: severities[severity],
    message: text,
  }));
}

function reveal(view: EditorView, { from }: Span): void {
  view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
}

export function JsonView(): ReactNode {
  const { t } = useTranslation('editor');
  const { session, problems, scope, step } = useEditor();
  const { content } = session.work;
  const [view, setView] = useState<EditorView>();
  const text = useMemo(() => textOf(content), [content]);
  const extensions = useMemo(
    () => [
      json(),
      syntaxHighlighting(colours),
      lintGutter(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': t('json.label'), tabindex: '0' }),
    ],
    [t],
  );

  useEffect(
    () => view?.dispatch(setDiagnostics(view.state, diagnosticsOf(view, problems))),
    [view, problems],
  );

  const showStep = useEffectEvent((shown: EditorView) => {
    if (step) reveal(shown, spanOf(treeOf(shown.state.doc.toString()), [...scope, 'steps', step.position]));
  });
  const place = [...scope, step?.number].join('/');
  useEffect(() => {
    if (view && !view.hasFocus) showStep(view);
  }, [view, place]);

  const [first] = problems;
  function showFirst(): void {
    const [span] = view && first ? diagnosticsOf(view, [first]) : [];
    if (view && span) reveal(view, span);
    view?.focus();
  }

  return (
    <div className={styles.json}>
      <CodeMirror
        value={text}
        theme="none"
        basicSetup={setUp}
        indentWithTab={false}
        extensions={extensions}
        onCreateEditor={setView}
        onChange={(typed) =>
          session.edit((work) => ({ ...work, content: contentOf(typed, work.content.document) }), 'json')
        }
      />
      {first && (
        <button type="button" className={styles.jsonProblem} onClick={showFirst}>
          <StatusIcon status={first.severity} />
          <span>
            {first.path.length > 0 && <code>{first.path.join('.')}</code>} {first.text}{' '}
            {content.parsed === null && t('json.formsWait')}
          </span>
        </button>
      )}
    </div>
  );
}
