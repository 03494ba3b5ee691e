import { ImageOff } from 'lucide-react';
import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { Mark } from './mark.tsx';
import { rehypeMarks } from './marks.ts';

const allowedSchemes = new Set(['http:', 'https:', 'mailto:']);

/** Relative addresses are refused too: they would lead into the app itself. */
function allowedUrl(url: string): string | undefined {
  const parsed = URL.parse(url);
  return parsed && allowedSchemes.has(parsed.protocol) ? parsed.href : undefined;
}

const components: Components = {
  a: ({ href, children }) =>
    href ? (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
  data: ({ value, children }) => <Mark mark={Number(value)}>{children}</Mark>,
  // Loading an image would tell its host what the model wrote into the address.
  img: ({ alt }) => (
    <em>
      <ImageOff /> {alt}
    </em>
  ),
  input: ({ checked }) => (checked ? '☑' : '☐'),
  pre: ({ children }) => <pre>{children}</pre>,
  table: ({ children }) => (
    <div tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
  // The page's own headings rank above those of a reply.
  h1: ({ children }) => <h3 data-top>{children}</h3>,
  h2: 'h3',
  h3: 'h4',
};

const plugins = [remarkGfm];
const treePlugins = [rehypeMarks];

/** Raw HTML is shown as the text that it is. */
export function Formatted({ text }: { text: string }): ReactNode {
  return (
    <ReactMarkdown
      remarkPlugins={plugins}
      rehypePlugins={treePlugins}
      components={components}
      urlTransform={allowedUrl}
    >
      {text}
    </ReactMarkdown>
  );
}
