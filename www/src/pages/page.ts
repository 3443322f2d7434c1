// What the site's frame needs from a page, and gives to it.
import { html } from "lit";
import type { Dropped } from "../storage/dropped-files.ts";

export interface Notice {
  text: string;
  /** Whether the notice reports that something went wrong. */
  alarm: boolean;
  link?: { address: string; text: string };
}

export interface Site {
  /** Replaces the notice above the page. */
  notify(notice: Notice | undefined): void;
  go(address: string): Promise<Page>;
}

export interface Page {
  /** Its content, as a template. */
  view: unknown;
  /** Called on every visit, with the query of the address. */
  enter(query: string): Promise<void>;
  /** Called when the address changes, even within the page. */
  leave?(): void;
  /** Takes files that were dropped on it. */
  drop?(dropped: Dropped): Promise<void>;
}

export const introduction = (title: string, lede: string, action?: unknown) =>
  html`<div class="introduction"><h1>${title}</h1><p>${lede}</p>${action}</div>`;
