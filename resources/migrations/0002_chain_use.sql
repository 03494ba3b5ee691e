-- These keep chains.used_at. A migration that rebuilds chains or runs must drop them first, and make them again.
CREATE TRIGGER chain_use_edit AFTER UPDATE OF updated_at ON chains BEGIN
  UPDATE chains SET used_at = max(updated_at, coalesce(
    (SELECT max(started_at) FROM runs WHERE chain_id = chains.id AND deleted_at IS NULL AND NOT trial), 0
  )) WHERE serial = new.serial;
END;
--> statement-breakpoint
CREATE TRIGGER chain_use_run_insert AFTER INSERT ON runs WHEN new.deleted_at IS NULL AND NOT new.trial BEGIN
  UPDATE chains SET used_at = new.started_at WHERE id = new.chain_id AND used_at < new.started_at;
END;
--> statement-breakpoint
-- In the two below, writing updated_at as it is sets off chain_use_edit, which looks for the last run again.
CREATE TRIGGER chain_use_run_update AFTER UPDATE OF chain_id, started_at, trial, deleted_at ON runs BEGIN
  UPDATE chains SET updated_at = updated_at WHERE id IN (old.chain_id, new.chain_id);
END;
--> statement-breakpoint
CREATE TRIGGER chain_use_run_delete AFTER DELETE ON runs BEGIN
  UPDATE chains SET updated_at = updated_at WHERE id = old.chain_id AND used_at = old.started_at;
END;
