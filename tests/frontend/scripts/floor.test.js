import assert from "node:assert/strict";
import { test } from "node:test";
import { ESLint } from "eslint";

const eslint = new ESLint();

async function complaints(text, kind) {
  const [{ messages }] = await eslint.lintText(text, { filePath: `frontend/static/new.${kind}` });
  return messages.map(({ message }) => message).join();
}

const TOO_NEW = {
  js: [
    "new FormData(form, event.submitter)",
    "form.requestSubmit()",
    "list.with(0, 1)",
    "list.toSorted()",
    "Object.groupBy(list, key)",
    "AbortSignal.timeout(5)",
    "ctx.roundRect(0, 0, 1, 1, 1)",
    "new OffscreenCanvas(1, 1)",
    "requestIdleCallback(work)",
    "navigator.wakeLock.request()",
    "class Maze { static {} }",
    "/(?<=a)b/",
    "/a/v",
  ],
  css: [
    "@media (width < 720px) { a { color: red } }",
    "a { user-select: none }",
    "a { color: color-mix(in srgb, red, blue) }",
    "a { b { color: red } }",
    "a { &:hover { color: red } }",
    "a { @media (hover: none) { color: red } }",
    "@container (min-width: 1px) { a { color: red } }",
    "a { overflow: clip }",
    "a { text-wrap: balance }",
    "a { height: 1lh }",
    "a:dir(rtl) { color: red }",
  ],
};
const OLD_ENOUGH = {
  js: "new FormData(form); list.at(-1); structuredClone(list); navigator.wakeLock?.request()",
  css: "@media (max-width: 1px) { a:has(b) { -webkit-user-select: none; user-select: none } }",
};

for (const kind of ["js", "css"]) {
  test(`the linter refuses ${kind} that iOS 15.4 cannot run, and only that`, async () => {
    for (const text of TOO_NEW[kind]) {
      assert.match(await complaints(text, kind), /lacks it|baseline|expression flag/, text);
    }
    assert.equal(await complaints(OLD_ENOUGH[kind], kind), "");
  });
}
