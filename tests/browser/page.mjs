// Opens the built site in a real browser, and works it with the mouse, the keys and a finger.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

export const root = resolve(import.meta.dirname, "../..");
export const siteFolder = join(root, "build/web/site");
export const singleFile = pathToFileURL(join(siteFolder, "../warpfit.html")).href;
export const isFirefox = process.env.BROWSER === "firefox";

/** Until `ask` gives something true, which is returned. */
export async function until(what, ask, seconds = 60) {
  for (const end = Date.now() + 1000 * seconds; Date.now() < end; await sleep(40)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

/** As plain as a server can be: no headers but the type of a page. `pages` are served too, by name. */
export async function serve(pages = {}) {
  const server = createServer((request, response) => {
    const name = basename(request.url.split("?")[0]) || "index.html";
    const found = name in pages || existsSync(join(siteFolder, name));
    response.writeHead(found ? 200 : 404, name.endsWith(".html") ? { "Content-Type": "text/html" } : {});
    response.end(found ? (pages[name] ?? readFileSync(join(siteFolder, name))) : "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  server.unref();
  return `http://127.0.0.1:${server.address().port}/`;
}

export async function launch(chromiumFlags = []) {
  const program = execFileSync("which", [isFirefox ? "firefox-esr" : "chromium"], { encoding: "utf8" }).trim();
  const downloads = mkdtempSync(join(tmpdir(), "warpfit-downloads-"));
  const quiet = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  const browser = await createRequire(import.meta.url)("puppeteer-core").launch({
    browser: isFirefox ? "firefox" : "chrome",
    executablePath: program,
    args: isFirefox ? [] : [...quiet, ...chromiumFlags, ...(process.getuid() === 0 ? ["--no-sandbox"] : [])],
    extraPrefsFirefox: { "pdfjs.disabled": true, "browser.download.dir": downloads, "browser.download.folderList": 2 },
    defaultViewport: { width: 1280, height: 720 },
  });
  process.on("exit", () => rmSync(downloads, { recursive: true }));
  return { browser, downloads };
}

/** The program in a page, or in a frame of one. */
export class App {
  /** With storage of its own. `prepare` is given the page before it loads. */
  static async open({ browser, downloads }, address, prepare) {
    const downloadBehavior = { policy: "allow", downloadPath: downloads };
    const context = await browser.createBrowserContext(isFirefox ? {} : { downloadBehavior });
    const app = new App(await context.newPage(), downloads);
    await prepare?.(app.page);
    await app.go(address);
    return app;
  }

  constructor(page, downloads) {
    Object.assign(this, { page, downloads, errors: [], requests: [], frame: page });
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("request", (request) => this.requests.push(request.url()));
  }

  async go(address) {
    await this.page.goto(address);
    this.frame = this.page.frames().at(-1);
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  close() {
    return this.page.browserContext().close();
  }

  async settle() {
    const isIdle = async () => {
      for (let frame = 0; frame < 2; ++frame) await new Promise(requestAnimationFrame);
      return window.warpfit?.isBusy() === false;
    };
    await until("the program to rest", async () => this.errors.length > 0 || (await this.frame.evaluate(isIdle)));
    if (this.errors.length > 0) throw new Error(this.errors.join("\n"));
  }

  widgets() {
    return this.frame.evaluate(() => window.warpfit.widgets());
  }

  /** `wanted` is a widget's words, or some of its keys; each may be a pattern. */
  async matching(wanted) {
    const keys = Object.entries(typeof wanted === "string" || wanted instanceof RegExp ? { text: wanted } : wanted);
    const fits = (value, pattern) => (pattern instanceof RegExp ? pattern.test(value ?? "") : value === pattern);
    return (await this.widgets()).filter((widget) => keys.every(([key, pattern]) => fits(widget[key], pattern)));
  }

  find(wanted) {
    const what = wanted instanceof RegExp ? wanted : JSON.stringify(wanted, (_, v) => (v instanceof RegExp ? `${v}` : v));
    return until(what, async () => (await this.matching(wanted))[0], 30);
  }

  async headline() {
    await this.settle();
    return (await this.find({ id: "headline" })).name;
  }

  /** By the menu bar's empty end. */
  isDark() {
    return this.frame.evaluate(() => {
      const canvas = document.querySelector("#screen > *").shadowRoot.querySelector("canvas");
      return canvas.getContext("2d").getImageData(canvas.width - 9, 5, 1, 1).data[0] < 128;
    });
  }

  async click(wanted) {
    const { x, y, width, height } = await this.find(wanted);
    await this.page.mouse.click(x + width / 2, y + height / 2);
    await this.settle();
  }

  async menu(...entries) {
    for (const text of entries) await this.click({ type: "QAction", text });
  }

  /** From one share of the widget's width to another. */
  async drag(wanted, from, to) {
    const { x, y, width, height } = await this.find(wanted);
    await this.page.mouse.move(x + from * width, y + height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(x + to * width, y + height / 2, { steps: 8 });
    await this.page.mouse.up();
    await this.settle();
  }

  /** Such as "Control+s". */
  async press(keys) {
    const held = keys.split("+");
    for (const key of held) await this.page.keyboard.down(key);
    for (const key of held.reverse()) await this.page.keyboard.up(key);
    await this.settle();
  }

  /** Replaces the field's text, and presses Enter. */
  async type(wanted, text) {
    await this.click(wanted);
    await this.press("Control+a");
    await this.page.keyboard.type(text);
    await this.press("Enter");
  }

  /** As the browser does when files, given by name and text, are dropped. */
  async drop(files) {
    await this.page.evaluate((entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of entries) dataTransfer.items.add(new File([text], name));
      document.getElementById("screen").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, Object.entries(files));
  }

  /** The bytes of the download of that name, which is then deleted. */
  async downloaded(name) {
    const path = join(this.downloads, name);
    const isWhole = () => existsSync(path) && !readdirSync(this.downloads).some((file) => /\.(part|crdownload)$/.test(file));
    await until(`the download ${name}`, () => isWhole() && readFileSync(path).length > 0, 40);
    const bytes = readFileSync(path);
    rmSync(path);
    return bytes;
  }
}
