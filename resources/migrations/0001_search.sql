-- Its rowid is chains.serial. It keeps no copy of the texts, which are indexed as foldText gives them.
CREATE VIRTUAL TABLE chain_search USING fts5(
  name, tags, about, files, steps,
  content = '', contentless_delete = 1, prefix = '1 2', tokenize = 'unicode61 remove_diacritics 2'
);
--> statement-breakpoint
CREATE TRIGGER chain_search_delete AFTER DELETE ON chains BEGIN
  DELETE FROM chain_search WHERE rowid = old.serial;
END;
--> statement-breakpoint
-- Its rowid is runs.key. It keeps no copy of the texts, which are indexed as foldText gives them.
CREATE VIRTUAL TABLE run_search USING fts5(
  text,
  content = '', contentless_delete = 1, prefix = '1 2', tokenize = 'unicode61 remove_diacritics 2'
);
--> statement-breakpoint
CREATE TRIGGER run_search_delete AFTER DELETE ON runs BEGIN
  DELETE FROM run_search WHERE rowid = old.key;
END;
