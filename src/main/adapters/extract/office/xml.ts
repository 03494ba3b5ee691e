import { DomUtils, parseDocument, Parser } from 'htmlparser2';

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** The attributes of each element of that name, under any prefix. */
export function attributesOf(xml: string, element: string): Record<string, string>[] {
  const { children } = parseDocument(xml, { xmlMode: true });
  return DomUtils.findAll(({ name }) => localName(name) === element, children).map(({ attribs }) => attribs);
}

/** The text in a piece of XML, with a space between its paragraphs. */
export function paragraphsOf(xml: string): string {
  let text = '';
  const onopentagname = (name: string): void => {
    if (/^(?:p|s|br|tab|line-break)$/.test(localName(name))) text += ' ';
  };
  new Parser({ onopentagname, ontext: (piece) => (text += piece) }, { xmlMode: true }).end(xml);
  return text;
}
