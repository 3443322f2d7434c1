// How the page talks to an embed's worker. That may have to run on the page's own thread, so it uses only these ports.

export interface Ports {
  /** The page calls the worker through this one. */
  calls: MessagePort;
  /** The worker calls the page's `FileServer` through this one. */
  files: MessagePort;
}

/** The page fetches files for the worker, because only the page knows whether they are packed or beside the script. */
export interface FileServer {
  core(): Promise<ArrayBuffer>;
  file(name: string): Promise<ArrayBuffer>;
}
