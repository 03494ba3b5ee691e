import { describe, expect, it } from 'vitest';
import { codesOf, compoundFileOf, fixture, read, textOf, zipOf as plainZipOf } from './support.ts';

const relationships = (...targets: [type: string, target: string][]) =>
  `<Relationships>${targets.map(([type, target], at) => `<Relationship Id="r${at}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/>`).join('')}</Relationships>`;

const run = (text: string) => `<w:r><w:t>${text}</w:t></w:r>`;
const prefixes = {
  w: 'openxmlformats.org/wordprocessingml/2006/main',
  r: 'openxmlformats.org/officeDocument/2006/relationships',
  mc: 'openxmlformats.org/markup-compatibility/2006',
  a: 'openxmlformats.org/drawingml/2006/main',
  p: 'openxmlformats.org/presentationml/2006/main',
};
const namespaces = [
  ...Object.entries(prefixes).map(([prefix, name]) => `xmlns:${prefix}="http://schemas.${name}"`),
  ...['office', 'text', 'table', 'draw', 'presentation'].map(
    (prefix) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${prefix}:1.0"`,
  ),
].join(' ');
const zipOf = (parts: Record<string, string>) =>
  plainZipOf(
    Object.fromEntries(
      Object.entries(parts).map(([path, xml]) => [path, xml.replace(/^<\w+:[\w-]+/, `$& ${namespaces}`)]),
    ),
  );
const docx = (body: string, parts = {}) =>
  zipOf({ 'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`, ...parts });
const openDocument = (kind: string, body: string, parts = {}) =>
  zipOf({
    mimetype: `application/vnd.oasis.opendocument.${kind}`,
    'content.xml': `<office:document-content><office:body><office:${kind}>${body}</office:${kind}></office:body></office:document-content>`,
    ...parts,
  });

describe('Word', () => {
  it('keeps tables in place and puts footnotes last', async () => {
    const text = await textOf(fixture('contract.docx'));
    expect(text).toContain('Тумба выкатная | 30 |  | 6 150\n2. Порядок оплаты');
    expect(text).toMatch(
      /рабочих дней\.\[1\]\n- аванс.*\n\n\[1\] Рабочие дни считаются по производственному календарю\.$/s,
    );
  });

  it('reads tracked changes as accepted, and says so', async () => {
    const result = await read(
      docx(`<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>${run('Pay in ')}<w:del><w:r><w:delText>90</w:delText></w:r></w:del></w:p>
        <w:p><w:ins>${run('45')}</w:ins><w:moveFrom>${run('moved')}</w:moveFrom>${run(' days')}</w:p>`),
    );
    expect(result.text).toBe('Pay in 45 days');
    expect(codesOf(result)).toEqual(['tracked-changes']);
  });

  it('gives a text box once, after its paragraph', async () => {
    const box = `<w:drawing><w:txbxContent><w:p>${run('Boxed')}</w:p></w:txbxContent></w:drawing>`;
    const both = `<mc:AlternateContent><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></mc:AlternateContent>`;
    expect(await textOf(docx(`<w:p>${run('One ')}<w:r>${both}</w:r>${run('sentence.')}</w:p>`))).toBe(
      'One sentence.\nBoxed',
    );
  });

  it('keeps the meaning of raised, struck and symbol text', async () => {
    const marked = (mark: string, text: string) => `<w:r><w:rPr>${mark}</w:rPr><w:t>${text}</w:t></w:r>`;
    const symbol = (font: string, code: string) => `<w:r><w:sym w:font="${font}" w:char="${code}"/></w:r>`;
    const paragraphs = [
      run('10') + marked('<w:vertAlign w:val="superscript"/>', '5'),
      marked('<w:strike/>', '6') + marked('<w:b/><w:strike/>', '0') + run('30'),
      symbol('Symbol', 'F02D') + run('20') + symbol('Symbol', 'F0B0') + symbol('Wingdings', 'F0FE'),
    ];
    expect(await read(docx(paragraphs.map((runs) => `<w:p>${runs}</w:p>`).join('')))).toMatchObject({
      text: '10⁵\n~~60~~30\n−20°☑',
      warnings: [],
    });
    expect(codesOf(await read(docx(`<w:p>${symbol('Webdings', 'F041')}</w:p>`)))).toEqual([
      'symbols-not-read',
    ]);
  });

  it('gives its headed sections and its tables as ranges', async () => {
    const { text, places, tables } = await read(fixture('contract.docx'));
    expect(places.map(({ start, end }) => text.slice(start, end)).join('')).toBe(text);
    expect(text.slice(places[2].start)).toMatch(/^2\. Порядок оплаты/);
    expect(places[2].label).toBe('2. Порядок оплаты');
    expect(text.slice(tables[0].start, tables[0].end)).toMatch(/^Наименование \|.*6 150$/s);
  });

  it('works out the numbers of clauses', async () => {
    const level = (at: number, format: string, text: string) =>
      `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
    const clause = (at: number) =>
      `<w:p><w:pPr><w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="7"/></w:numPr></w:pPr>${run('x')}</w:p>`;
    const file = docx([0, 1, 1, 2, 0, 1].map(clause).join(''), {
      'word/_rels/document.xml.rels': relationships(['numbering', 'numbering.xml']),
      'word/numbering.xml': `<w:numbering><w:abstractNum w:abstractNumId="0">${level(0, 'decimal', '%1.')}${level(1, 'decimal', '%1.%2')}${level(2, 'russianLower', '(%3)')}</w:abstractNum>
        <w:num w:numId="7"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
    });
    expect((await textOf(file)).split('\n')).toEqual(['1. x', '1.1 x', '1.2 x', '(а) x', '2. x', '2.1 x']);
  });
});

describe('slides', () => {
  const shape = (text: string, type = 'body') =>
    `<p:sp><p:nvSpPr><p:nvPr><p:ph type="${type}"/></p:nvPr></p:nvSpPr><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;
  const slide = (root: string, shapes: string) =>
    `<p:${root}><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:${root}>`;

  it('come in the order shown, each with its notes', async () => {
    const file = zipOf({
      'ppt/presentation.xml':
        '<p:presentation><p:sldIdLst><p:sldId id="9" r:id="r1"/><p:sldId id="8" r:id="r0"/></p:sldIdLst></p:presentation>',
      'ppt/_rels/presentation.xml.rels': relationships(
        ['slide', 'slides/slide1.xml'],
        ['slide', 'slides/slide2.xml'],
      ),
      'ppt/slides/slide1.xml': slide('sld', shape('Last')),
      'ppt/slides/slide2.xml': slide('sld', `<p:grpSp>${shape('First')}</p:grpSp>`),
      'ppt/slides/_rels/slide2.xml.rels': relationships(['notesSlide', '../notesSlides/notesSlide1.xml']),
      'ppt/notesSlides/notesSlide1.xml': slide('notes', shape('Smile') + shape('2', 'sldNum')),
    });
    expect(await textOf(file)).toBe('--- slide 1 ---\nFirst\nSpeaker notes: Smile\n\n--- slide 2 ---\nLast');
  });

  it('are read from OpenDocument too', async () => {
    const frame = (text: string) =>
      `<draw:frame><draw:text-box><text:p>${text}</text:p></draw:text-box></draw:frame>`;
    const file = openDocument(
      'presentation',
      `<draw:page>${frame('Title')}<presentation:notes>${frame('Smile')}</presentation:notes></draw:page>`,
    );
    expect(await read(file)).toMatchObject({
      kind: 'odp',
      text: '--- slide 1 ---\nTitle\nSpeaker notes: Smile',
    });
  });
});

describe('OpenDocument text', () => {
  it('keeps tables in place and puts footnotes last', async () => {
    expect(await textOf(fixture('travel-policy.odt'))).toMatch(
      /рублей\.\[1\]\n.*Казань \| 5 500.*\n\n\[1\] Для Крайнего Севера/s,
    );
  });

  it('leaves out deleted text, and puts comments last', async () => {
    const result = await read(
      openDocument(
        'text',
        `<text:tracked-changes><text:changed-region><text:deletion><text:p>old</text:p></text:deletion></text:changed-region></text:tracked-changes>
        <text:p>a<text:s text:c="2"/>b<office:annotation><text:p>remark</text:p></office:annotation></text:p>`,
      ),
    );
    expect(result.text).toBe('a  b[1]\n\n[1] Comment: remark');
    expect(codesOf(result)).toEqual(['tracked-changes']);
  });
});

describe('refusals', () => {
  const stating = (size: number) => {
    const file = docx(`<w:p>${run('x'.repeat(5000))}</w:p>`);
    file.writeUInt32LE(size, file.indexOf('PK\x01\x02') + 24);
    return file;
  };
  const manifest = { 'META-INF/manifest.xml': '<m:manifest><m:encryption-data/></m:manifest>' };

  it.each([
    ['a cut-off file', fixture('contract.docx').subarray(0, 9000), 'document-damaged'],
    ['a cut-off part', zipOf({ 'word/document.xml': `<w:document><w:p>${run('x')}` }), 'document-damaged'],
    ['a part that is larger than it states', stating(100), 'document-damaged'],
    ['a part over the unpacked limit', stating(2 ** 31), 'document-unpacks-too-large'],
    ['a plain archive', zipOf({ 'a.txt': 'a' }), 'document-archive'],
    ['a locked Office file', compoundFileOf({ EncryptedPackage: Buffer.alloc(8) }), 'document-locked'],
    ['a locked OpenDocument file', openDocument('text', '', manifest), 'document-locked'],
  ])('%s', async (_what, bytes, code) => {
    await expect(read(bytes)).rejects.toMatchObject({ code });
  });

  it('names the format to save an old file in, whatever it is called', async () => {
    await expect(read(compoundFileOf({ 'PowerPoint Document': Buffer.alloc(8) }), 'a.doc')).rejects.toThrow(
      '.pptx',
    );
  });
});
