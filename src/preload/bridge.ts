/** What the native menu, or the system, asks of the page. */
export type DesktopCommand =
  { type: 'import' | 'new-chain' | 'settings' | 'palette' } | { type: 'open-files'; paths: string[] };

export interface FileChoice {
  folders?: boolean;
  multiple?: boolean;
}

/** `window.reprise`, which exists only in the desktop window. */
export interface DesktopBridge {
  /** Empty for a file that is not on disk. */
  pathOf(file: File): string;
  /** Empty if the user closes the dialog. */
  chooseFiles(choice: FileChoice): Promise<string[]>;
  /** Commands that came before the first listener are delivered to it. Returns a function that stops listening. */
  onCommand(listener: (command: DesktopCommand) => void): () => void;
}

export const channels = {
  /** Also the message with which the page hands the preload script a port. */
  connect: 'reprise:connect',
  chooseFiles: 'reprise:choose-files',
  listening: 'reprise:listening',
  command: 'reprise:command',
} as const;
