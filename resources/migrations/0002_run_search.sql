-- Its rowid is runs.key. It keeps no copy of the texts, which are indexed as foldText gives them.
CREATE VIRTUAL TABLE run_search USING fts5(
  text,
  content = '', contentless_delete = 1, prefix = '1 2', tokenize = 'unicode61 remove_diacritics 2'
);
--> statement-breakpoint
CREATE TRIGGER run_search_delete AFTER DELETE ON runs BEGIN
  DELETE FROM run_search WHERE rowid = old.key;
END;
