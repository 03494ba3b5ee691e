CREATE TABLE `batch_items` (
	`batch_id` text NOT NULL,
	`position` integer NOT NULL,
	`label` text NOT NULL,
	`given` text NOT NULL,
	`sha256` text,
	`run_id` text,
	`refusal` text,
	PRIMARY KEY(`batch_id`, `position`),
	FOREIGN KEY (`batch_id`) REFERENCES `batches`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`sha256`) REFERENCES `blobs`(`sha256`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `batches` (
	`id` text PRIMARY KEY NOT NULL,
	`chain_id` text NOT NULL,
	`chain_name` text NOT NULL,
	`source` text NOT NULL,
	`options` text NOT NULL,
	`owner` text,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `run_blobs` (
	`run` integer NOT NULL,
	`sha256` text NOT NULL,
	PRIMARY KEY(`run`, `sha256`),
	FOREIGN KEY (`run`) REFERENCES `runs`(`key`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`sha256`) REFERENCES `blobs`(`sha256`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `run_blobs_by_hash` ON `run_blobs` (`sha256`);--> statement-breakpoint
CREATE TABLE `run_events` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`run` integer NOT NULL,
	`data` blob NOT NULL,
	FOREIGN KEY (`run`) REFERENCES `runs`(`key`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `run_events_by_run` ON `run_events` (`run`);--> statement-breakpoint
CREATE TABLE `run_outputs` (
	`run` integer NOT NULL,
	`name` text NOT NULL,
	`sha256` text NOT NULL,
	`size` integer NOT NULL,
	PRIMARY KEY(`run`, `name`, `sha256`),
	FOREIGN KEY (`run`) REFERENCES `runs`(`key`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`sha256`) REFERENCES `blobs`(`sha256`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `runs` (
	`key` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`chain_id` text,
	`chain_version` text,
	`chain_name` text NOT NULL,
	`status` text NOT NULL,
	`owner` text,
	`started_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	`setup` text NOT NULL,
	`task_preview` text NOT NULL,
	`answer_preview` text DEFAULT '' NOT NULL,
	`model` text,
	`duration` integer,
	`tokens` integer,
	`cost` real,
	`pinned` integer DEFAULT false NOT NULL,
	`note` text DEFAULT '' NOT NULL,
	`trial` integer DEFAULT false NOT NULL,
	`import_key` text,
	`chain_entity_id` text,
	`deleted_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `runs_id_unique` ON `runs` (`id`);--> statement-breakpoint
CREATE UNIQUE INDEX `runs_import_key_unique` ON `runs` (`import_key`);--> statement-breakpoint
CREATE INDEX `runs_by_time` ON `runs` (`started_at`,`key`,`chain_id`);--> statement-breakpoint
CREATE INDEX `runs_by_chain` ON `runs` (`chain_id`,`started_at`);--> statement-breakpoint
CREATE INDEX `runs_counted` ON `runs` (`chain_id`,`started_at`) WHERE deleted_at is null and not trial;--> statement-breakpoint
CREATE INDEX `runs_by_status` ON `runs` (`status`,`started_at`);--> statement-breakpoint
CREATE INDEX `runs_pinned` ON `runs` (`started_at`) WHERE pinned;--> statement-breakpoint
CREATE INDEX `runs_owned` ON `runs` (`owner`) WHERE owner is not null;--> statement-breakpoint
CREATE INDEX `runs_by_entity` ON `runs` (`chain_entity_id`) WHERE chain_entity_id is not null;--> statement-breakpoint
CREATE INDEX `runs_in_bin` ON `runs` (`deleted_at`) WHERE deleted_at is not null;--> statement-breakpoint
CREATE TABLE `approvals` (
	`chain_id` text NOT NULL,
	`kind` text NOT NULL,
	`subject` text NOT NULL,
	`digest` text NOT NULL,
	`approved_at` integer NOT NULL,
	PRIMARY KEY(`chain_id`, `kind`, `subject`),
	FOREIGN KEY (`chain_id`) REFERENCES `chains`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `blob_parts` (
	`sha256` text NOT NULL,
	`position` integer NOT NULL,
	`is_deflated` integer NOT NULL,
	`data` blob NOT NULL,
	PRIMARY KEY(`sha256`, `position`)
);
--> statement-breakpoint
CREATE TABLE `blobs` (
	`sha256` text PRIMARY KEY NOT NULL,
	`size_bytes` integer NOT NULL,
	`is_deflated` integer NOT NULL,
	`data` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `chain_entities` (
	`entity_id` text PRIMARY KEY NOT NULL,
	`chain_id` text NOT NULL,
	FOREIGN KEY (`chain_id`) REFERENCES `chains`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `chain_entities_by_chain` ON `chain_entities` (`chain_id`);--> statement-breakpoint
CREATE TABLE `chain_files` (
	`chain_id` text NOT NULL,
	`position` integer NOT NULL,
	`name` text NOT NULL,
	`path` text,
	`trusted_root` text,
	`copy_sha256` text,
	`is_copy_in_doubt` integer DEFAULT false NOT NULL,
	`encoding` text,
	`entry` text NOT NULL,
	PRIMARY KEY(`chain_id`, `position`),
	FOREIGN KEY (`chain_id`) REFERENCES `chains`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`copy_sha256`) REFERENCES `blobs`(`sha256`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `chain_settings` (
	`chain_id` text NOT NULL,
	`key` text NOT NULL,
	`value` text NOT NULL,
	PRIMARY KEY(`chain_id`, `key`),
	FOREIGN KEY (`chain_id`) REFERENCES `chains`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `chain_tags` (
	`chain_id` text NOT NULL,
	`key` text NOT NULL,
	`label` text NOT NULL,
	`position` integer NOT NULL,
	PRIMARY KEY(`chain_id`, `key`),
	FOREIGN KEY (`chain_id`) REFERENCES `chains`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `chain_tags_by_key` ON `chain_tags` (`key`,`chain_id`,`label`);--> statement-breakpoint
CREATE TABLE `chain_versions` (
	`id` text PRIMARY KEY NOT NULL,
	`chain_id` text NOT NULL,
	`number` integer NOT NULL,
	`text_sha256` text NOT NULL,
	`fingerprint` text NOT NULL,
	`step_count` integer NOT NULL,
	`created_at` integer NOT NULL,
	`restored_from` integer,
	FOREIGN KEY (`chain_id`) REFERENCES `chains`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`text_sha256`) REFERENCES `blobs`(`sha256`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `chain_versions_in_order` ON `chain_versions` (`chain_id`,`number`);--> statement-breakpoint
CREATE INDEX `chain_versions_by_fingerprint` ON `chain_versions` (`fingerprint`);--> statement-breakpoint
CREATE TABLE `chains` (
	`serial` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`name` text NOT NULL,
	`name_key` text NOT NULL,
	`fallback_name` text NOT NULL,
	`version_number` integer NOT NULL,
	`step_count` integer NOT NULL,
	`is_favourite` integer DEFAULT false NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	`used_at` integer NOT NULL,
	`deleted_at` integer,
	`source_path` text,
	`description` text NOT NULL,
	`task` text NOT NULL,
	`envelope` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `chains_id_unique` ON `chains` (`id`);--> statement-breakpoint
CREATE INDEX `chains_by_name` ON `chains` (`name_key`);--> statement-breakpoint
CREATE INDEX `chains_listed` ON `chains` (`deleted_at`,`id`,`is_favourite`,`name_key`);--> statement-breakpoint
CREATE INDEX `chains_by_use` ON `chains` (`deleted_at`,`used_at`,`serial`,`id`,`is_favourite`);--> statement-breakpoint
CREATE TABLE `extractions` (
	`file_sha256` text NOT NULL,
	`variant` text NOT NULL,
	`text_sha256` text NOT NULL,
	`details` text NOT NULL,
	PRIMARY KEY(`file_sha256`, `variant`),
	FOREIGN KEY (`text_sha256`) REFERENCES `blobs`(`sha256`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `settings` (
	`key` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
