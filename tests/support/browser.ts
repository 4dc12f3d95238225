import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { cleanEnvironment, findProgram } from './environment.ts';
import type { Helix } from './helix.ts';

/** The headless shell is Chromium without its own windows, which each new context would build. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
const OFF_THE_NETWORK = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export const DESKTOP = { width: 1280, height: 900 };

export interface Visit {
  page: Page;
  /** Console errors, uncaught exceptions, dialogs and requests to other hosts. */
  problems: string[];
}

/** The system's Chromium: the one that `HELIX_TEST_CHROMIUM` names, or the first on PATH. */
export function launchBrowser(): Promise<Browser> {
  const executablePath = process.env.HELIX_TEST_CHROMIUM ?? NAMES.map(findProgram).find(Boolean);
  if (!executablePath) throw new Error('Install Chromium, or name it in HELIX_TEST_CHROMIUM.');
  const args = [...OFF_THE_NETWORK, '--disable-gpu'];
  return chromium.launch({ executablePath, args, env: cleanEnvironment() });
}

/** A tab with no cookies. */
export async function newVisit(browser: Browser, options?: BrowserContextOptions): Promise<Visit> {
  // With no GPU, each frame of a turning icon is drawn by the processor.
  const usual = { viewport: DESKTOP, reducedMotion: 'reduce' } as const;
  const context = await browser.newContext({ ...usual, ...options });
  const page = await context.newPage();
  const problems: string[] = [];
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => problems.push(error.stack ?? error.message));
  page.on('dialog', (dialog) => problems.push(`a dialog: ${dialog.message()}`));
  page.on('console', (message) => {
    if (message.type() === 'error') problems.push(`${message.text()} ${message.location().url}`);
  });
  page.on('request', (request) => {
    if (!/^(http:\/\/127\.0\.0\.1:|data:)/.test(request.url())) problems.push(request.url());
  });
  return { page, problems };
}

export async function signIn(page: Page, helix: Helix, next = '/ui'): Promise<void> {
  const { path } = await helix.api('/helix/sign-in', { json: {} });
  await page.goto(`${helix.url}${path}&next=${encodeURIComponent(next)}`);
}
