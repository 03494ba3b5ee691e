import * as fc from 'fast-check';

const seed = Number(process.env.TEST_SEED || 20_261_225);
if (!Number.isInteger(seed)) throw new Error('TEST_SEED must be a whole number.');
fc.configureGlobal({ seed });

// A developer's own model, library and proxy must never take part in a test.
for (const name of Object.keys(process.env)) {
  if (/^(OPENAI_|REPRISE_HOME$|(HTTPS?|ALL)_PROXY$)/i.test(name)) delete process.env[name];
}
