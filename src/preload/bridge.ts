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
  /** Brings the window forward, which a page cannot do. */
  raise(): void;
  /** Bounces the Dock icon or flashes the frame. An unsigned app may not be allowed to notify. */
  seekAttention(): void;
  /** Commands that came before the first listener are delivered to it. Returns a function that stops listening. */
  onCommand(listener: (command: DesktopCommand) => void): () => void;
}

export const channels = {
  /** Also the message with which the page hands the preload script a port. */
  connect: 'reprise:connect',
  chooseFiles: 'reprise:choose-files',
  raise: 'reprise:raise',
  seekAttention: 'reprise:seek-attention',
  listening: 'reprise:listening',
  command: 'reprise:command',
} as const;
