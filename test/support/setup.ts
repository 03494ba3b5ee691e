import * as fc from 'fast-check';

fc.configureGlobal({ seed: 20_261_225 });

// A developer's own model, library and proxy must never take part in a test.
for (const name of Object.keys(process.env)) {
  if (/^(OPENAI_|REPRISE_HOME$|(HTTPS?|ALL)_PROXY$)/i.test(name)) delete process.env[name];
}
