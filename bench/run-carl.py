"""CARL as a contender. Only the execution is timed: not loading the chain, making the client or saving the record."""

import asyncio
import json
import logging
import os
import sys
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import mmar_carl as carl


async def run_round(job: dict[str, Any], client: carl.OpenAICompatibleClient, keeps_record: bool) -> dict[str, float]:
    chain = carl.ReasoningChain.from_dict(json.loads(Path(job["chain"]).read_text()), use_typed_steps=True)
    context = carl.ReasoningContext(outer_context=job["task"], api=client, language=carl.Language("en"))
    started_at, start = datetime.now(UTC), time.perf_counter()
    result = await chain.execute_async(context)
    elapsed = time.perf_counter() - start
    if keeps_record:
        record = carl.RunRecord.from_run(chain=chain, context=context, result=result, started_at=started_at)
        Path(job["folder"], "record.json").write_text(record.to_json(indent=None))
    return {"ms": elapsed * 1000, "stepsDone": sum(step.success for step in result.step_results)}


async def main(job: dict[str, Any]) -> None:
    config = carl.OpenAIClientConfig(
        base_url=os.environ["OPENAI_BASE_URL"], api_key=os.environ["OPENAI_API_KEY"], model=os.environ["OPENAI_MODEL"]
    )
    client = carl.OpenAICompatibleClient(config)
    print(json.dumps([await run_round(job, client, job["keepsRecord"]) for _ in range(job["rounds"])]))


logging.disable(logging.WARNING)
asyncio.run(main(json.loads(sys.argv[1])))
