CREATE TABLE `unsaved_files` (
	`work_id` text NOT NULL,
	`position` integer NOT NULL,
	`name` text NOT NULL,
	`upload_sha256` text,
	PRIMARY KEY(`work_id`, `position`),
	FOREIGN KEY (`work_id`) REFERENCES `unsaved_work`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`upload_sha256`) REFERENCES `blobs`(`sha256`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `unsaved_work` (
	`id` text PRIMARY KEY NOT NULL,
	`screen` text NOT NULL,
	`chain_id` text,
	`title` text NOT NULL,
	`updated_at` integer NOT NULL,
	`content` text NOT NULL,
	FOREIGN KEY (`chain_id`) REFERENCES `chains`(`id`) ON UPDATE no action ON DELETE cascade
);
