CREATE TABLE `run_follow_ups` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`run` integer NOT NULL,
	`question` text NOT NULL,
	`answer` text NOT NULL,
	`asked_at` integer NOT NULL,
	`model` text NOT NULL,
	`tokens` integer,
	`cost` real,
	`passages` text,
	FOREIGN KEY (`run`) REFERENCES `runs`(`key`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `run_follow_ups_by_run` ON `run_follow_ups` (`run`);