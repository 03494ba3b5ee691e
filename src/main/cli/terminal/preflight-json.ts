import type { Estimate } from '../../app/models/index.ts';
import type { PreflightReport } from '../../app/preflight/index.ts';

function estimateJson(estimate: Estimate): object {
  const { calls, tokens, promptTokens, cachedTokens, replyTokens, cost, largestPrompt, assumptions } =
    estimate;
  return {
    calls,
    tokens,
    prompt_tokens: promptTokens,
    cached_tokens: cachedTokens,
    reply_tokens: replyTokens,
    cost,
    largest_prompt: largestPrompt,
    assumptions: assumptions.map(({ message }) => message),
  };
}

/** The part of the report that scripts may rely on. The rest serves the window, and may change with it. */
export function preflightJson(report: PreflightReport): object {
  const { ok, findings, files, estimate, touches, chain, task, language, model } = report;
  const carlLists = Object.entries(report).filter(([key]) => /^(required_|missing_|all_present$)/.test(key));
  return {
    ok,
    findings: findings.map(({ severity, code, message, step, path, file, input }) => ({
      severity,
      code,
      message,
      step,
      path,
      file,
      input,
    })),
    files: files.map(({ name, stands_for, path, state, sha256, size_bytes, tokens, kind }) => ({
      name,
      stands_for,
      path,
      state,
      sha256,
      size_bytes,
      tokens,
      kind,
    })),
    estimate: estimateJson(estimate),
    reading: { ...report.reading, parts: estimate.parts },
    ...Object.fromEntries(carlLists),
    touches: touches.map(({ kind, subject, steps, approval }) => ({
      kind,
      subject,
      steps,
      approval: approval?.state ?? null,
    })),
    chain: { id: chain.id, name: chain.name },
    task,
    runtime_input: report.runtime_input,
    language,
    model,
    reasoning_effort: report.reasoning_effort,
    reply_limit: report.reply_limit,
  };
}
