CREATE TABLE `batch_item_blobs` (
	`batch_id` text NOT NULL,
	`position` integer NOT NULL,
	`sha256` text NOT NULL,
	PRIMARY KEY(`batch_id`, `position`, `sha256`),
	FOREIGN KEY (`sha256`) REFERENCES `blobs`(`sha256`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`batch_id`,`position`) REFERENCES `batch_items`(`batch_id`,`position`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
ALTER TABLE `batch_items` ADD `revision` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `batch_items` ADD `gone` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `batch_items` ADD `read_hash` text;--> statement-breakpoint
ALTER TABLE `batch_items` ADD `outcome_of` text;--> statement-breakpoint
ALTER TABLE `batch_items` ADD `corrections` text;--> statement-breakpoint
ALTER TABLE `batch_items` ADD `outcome` text;--> statement-breakpoint
ALTER TABLE `batch_items` ADD `answer` text;--> statement-breakpoint
ALTER TABLE `batches` ADD `kind` text DEFAULT 'batch' NOT NULL;--> statement-breakpoint
ALTER TABLE `batches` ADD `pause` text;--> statement-breakpoint
ALTER TABLE `batches` ADD `fields` text;--> statement-breakpoint
ALTER TABLE `runs` ADD `batch_id` text;--> statement-breakpoint
ALTER TABLE `runs` ADD `files_preview` text DEFAULT '' NOT NULL;--> statement-breakpoint
CREATE INDEX `runs_by_batch` ON `runs` (`batch_id`,`deleted_at`) WHERE batch_id is not null;