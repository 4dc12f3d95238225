// What the browser tests share: a signed-out tab for each test, and short ways to find things in it.
import fs from 'node:fs';
import path from 'node:path';
import type { Browser, Locator, Page } from 'playwright-core';
import { DESKTOP, launchBrowser, newVisit, signIn } from '../support/browser.ts';
import type { Helix } from '../support/helix.ts';
import { tempFolder } from '../support/index.ts';

export let page: Page;
/** A test fails if it leaves any here. */
export let problems: string[];
let helix: Helix;
let tolerated: RegExp | null;
let isClockFake = false;

/** The tests take turns in one tab, since each new one starts a process and compiles the page again. */
export function browse(instance: Helix) {
  let browser: Browser;
  helix = instance;
  beforeAll(async () => (browser = await launchBrowser()));
  afterAll(() => browser?.close());
  beforeEach(async () => {
    if (!page || page.isClosed()) ({ page, problems } = await newVisit(browser));
    [problems.length, tolerated, isClockFake] = [0, null, false];
  });
  afterEach(async () => {
    // Nothing gives a context its real clock back.
    await (isClockFake ? page.context().close() : forgetVisit());
    expect(problems.filter((text) => !tolerated?.test(text))).toEqual([]);
  });
}

async function forgetVisit() {
  const context = page.context();
  for (const other of context.pages()) if (other !== page) await other.close();
  if (page.url().startsWith(helix.url)) {
    await page.evaluate(() => [localStorage, sessionStorage].forEach((it) => it.clear()));
  }
  await page.goto('about:blank');
  await Promise.all([
    context.clearCookies(),
    page.unrouteAll(),
    page.emulateMedia({ colorScheme: 'light' }),
    page.setViewportSize(DESKTOP),
  ]);
}

/** For the rest of this test. */
export const tolerate = (problem: RegExp) => (tolerated = problem);

export function controlClock() {
  isClockFake = true;
  return page.clock.install();
}

export const start = async (project_path: string, more = {}): Promise<string> =>
  (await helix.api('/helix/execute', { json: { project_path, ...more } })).job_id;
export const stop = (id: string) => helix.api(`/helix/jobs/${id}`, { method: 'DELETE' });
export const open = (route: string) => signIn(page, helix, `/ui/${route}`);

export const region = (name: string) => page.getByRole('region', { name, exact: true });
export const button = (name: string, within: Page | Locator = page) =>
  within.getByRole('button', { name, exact: true });
export const link = (name: string | RegExp) => page.getByRole('link', { name, exact: true });
export const dialog = () => page.getByRole('dialog');
export const see = (text: string | RegExp, within: Page | Locator = page) =>
  within.getByText(text).first().waitFor();
export const seeStatus = (status: string) => see(status, page.locator('h1 + .status'));
export const seeNode = (status: string, name: string) =>
  region('Graph')
    .getByRole('link', { name: `${status} ${name}` })
    .waitFor();
export const seeAdded = (text: string) => see(text, region('Diff').locator('.diff-code-insert'));

/** A command that waits until the test lets it go on. */
export function latch() {
  const file = path.join(tempFolder(), 'open');
  const wait = `until [ -e ${file} ]; do sleep 0.05; done`;
  return { wait, release: () => fs.writeFileSync(file, '') };
}

/** On a phone, the page does not scroll sideways, cuts no name off, and has no small control. */
export async function expectToFitPhone() {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.locator('main:has(h1):not(:has(.loading))').waitFor();
  const faults = await page.evaluate(async () => {
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    const all = (selector: string) =>
      [...document.querySelectorAll<HTMLElement>(selector)].filter((it) => it.checkVisibility());
    const small = all('a, button, input:not(.choice *), select, textarea, summary, .choice').filter(
      (it) => {
        const { width, height } = it.getBoundingClientRect();
        return Math.min(width, height) < 43.9;
      },
    );
    const cut = all('h1, .name > strong, .node a, .lane a, .file span, td').filter(
      (it) =>
        it.clientWidth > 0 &&
        Math.max(it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight) > 1,
    );
    return [
      ...(document.documentElement.scrollWidth > innerWidth ? ['it scrolls sideways'] : []),
      ...small.map((it) => `small: ${it.outerHTML.slice(0, 150)}`),
      ...cut.map((it) => `cut off: ${it.outerHTML.slice(0, 150)}`),
    ];
  });
  expect([page.url(), ...faults]).toEqual([page.url()]);
  await page.setViewportSize(DESKTOP);
}
