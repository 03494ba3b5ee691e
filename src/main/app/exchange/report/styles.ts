export const styles = `
:root { color-scheme: light dark; --page: #fff; --ink: #1c1f26; --quiet: #5d6472; --line: #e2e4ea; --well: #f5f6f9;
  --accent: #4652d0; --good: #187a46; --bad: #b92b27; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #15171c; --ink: #e6e8ee; --quiet: #9aa1b0; --line: #2c303a; --well: #1d2027;
    --accent: #8e97f5; --good: #5cc98d; --bad: #f2847f; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 16px/1.6 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif; }
main { max-width: 50rem; margin: 0 auto; padding: 3rem 1.5rem; }
h1 { margin: 0 0 1.25rem; font-size: 1.9rem; line-height: 1.2; letter-spacing: -.02em; }
h2 { margin: 2.25rem 0 .6rem; color: var(--quiet); font-size: .8rem; letter-spacing: .06em; text-transform: uppercase; }
h3 { margin: 0; font-size: 1.05rem; }
h4, h5, h6 { margin: 1.1rem 0 .4rem; font-size: 1rem; }
h4 { font-size: 1.1rem; }
dl { display: flex; flex-wrap: wrap; gap: .75rem 2rem; margin: 0; padding: .9rem 0; border-block: 1px solid var(--line); }
dt, footer, .details, .remark, .size, .address { color: var(--quiet); font-size: .85rem; }
dd { margin: 0; font-size: .95rem; font-weight: 500; }
p, ul, ol, pre, table, blockquote { margin: .6rem 0; }
pre, code { font: .85rem/1.5 ui-monospace, Menlo, Consolas, monospace; }
pre { padding: .75rem 1rem; border: 1px solid var(--line); border-radius: 6px; background: var(--well); white-space: pre-wrap; }
blockquote, .remark { padding-left: .9rem; border-left: 2px solid var(--line); color: var(--quiet); }
table { display: block; overflow-x: auto; border-collapse: collapse; overflow-wrap: normal; }
th, td { padding: .35rem .8rem; border-bottom: 1px solid var(--line); text-align: start; }
hr { border: 0; border-top: 1px solid var(--line); }
.written { white-space: pre-wrap; }
.files { padding: 0; list-style: none; }
.answer, .error { padding: .6rem 1.25rem; border-left: 3px solid var(--accent); border-radius: 0 8px 8px 0; background: var(--well); }
.error { border-color: var(--bad); }
.step { padding: 1rem 0 .6rem; border-top: 1px solid var(--line); }
.step .step { margin-left: .25rem; padding-left: 1.25rem; border-top: 0; border-left: 2px solid var(--line); }
.number { color: var(--accent); }
.details { margin-top: .1rem; }
.succeeded { color: var(--good); }
.failed { color: var(--bad); }
footer { margin-top: 2.5rem; padding-top: 1rem; border-top: 1px solid var(--line); }
@media print { main { max-width: none; padding: 0; } h2, h3, .details { break-after: avoid; } }
`;
