-- The runs of earlier batches learn their batch, and the name of their file.
UPDATE runs SET
  batch_id = items.batch_id,
  files_preview = iif(json_type(items.given, '$.task') IS NULL, items.label, '')
FROM batch_items AS items WHERE items.run_id = runs.id;
