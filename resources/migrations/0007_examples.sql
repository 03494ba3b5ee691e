CREATE TABLE `example_blobs` (
	`example_id` text NOT NULL,
	`sha256` text NOT NULL,
	PRIMARY KEY(`example_id`, `sha256`),
	FOREIGN KEY (`example_id`) REFERENCES `examples`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`sha256`) REFERENCES `blobs`(`sha256`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `examples` (
	`id` text PRIMARY KEY NOT NULL,
	`chain_id` text NOT NULL,
	`position` integer NOT NULL,
	`content` text NOT NULL,
	FOREIGN KEY (`chain_id`) REFERENCES `chains`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `examples_by_chain` ON `examples` (`chain_id`,`position`);--> statement-breakpoint
CREATE TABLE `verdicts` (
	`batch_id` text NOT NULL,
	`position` integer NOT NULL,
	`passed` integer,
	`reasons` text NOT NULL,
	PRIMARY KEY(`batch_id`, `position`),
	FOREIGN KEY (`batch_id`,`position`) REFERENCES `batch_items`(`batch_id`,`position`) ON UPDATE no action ON DELETE cascade
);
