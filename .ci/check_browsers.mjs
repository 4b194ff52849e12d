// Fails if a page names anything that one of the oldest supported browsers lacks, by MDN's compatibility data.
// It goes by name: a method passes if any interface has had one of that name for long enough.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { safari_ios: 16.4, safari: 16.4, chrome: 111, chrome_android: 111, firefox: 132 };
const OLDEST_IN_OBS = { chrome: 103 }; // OBS 28 to 30
// A browser that lacks one of these ignores it, and nothing is lost.
const HARMLESS = ["autocapitalize", "capture", "imageSmoothingQuality", "playsinline", "resize", "user-select"];
// A page offers what needs one of these only after it has found that the browser has it.
const OPTIONAL = ["canShare"];
const ROOT = process.argv[2] ?? "dashboard/feltwatch_dashboard";
const read = (file) => readFileSync(file, "utf8");

const supports = (feature, browsers) =>
  Object.entries(browsers).every(([browser, version]) =>
    [feature.__compat.support[browser]]
      .flat()
      .some((s) => s && !s.flags && !s.prefix && Number.parseFloat(`${s.version_added}`.replace("≤", "")) <= version),
  );

/** The features in a tree, by name, down to so many levels. */
function byName(trees, depth, found = new Map()) {
  for (const [key, feature] of trees.flatMap(Object.entries).filter(([key]) => key !== "__compat")) {
    const name = key.replace(/_static$/, "");
    if (feature.__compat) found.set(name, [...(found.get(name) ?? []), feature]);
    if (depth > 1) byName([feature], depth - 1, found);
  }
  return found;
}

const members = byName([data.api, data.javascript.builtins], 2);
const attributes = byName([data.html.global_attributes, ...Object.values(data.html.elements)], 1);
const NAMED = {
  js: [
    [/(?<=[\w)\]?]\.|\bnew )\w+|\b(?<![.\w])\w+(?=\()/g, members],
    [/\b[a-z]+(?=: )/g, attributes],
  ],
  css: [
    [/(?<=[{;]\s*)[a-z-]+(?=: )/g, byName([data.css.properties], 1)],
    [/(?<=:)[a-z-]+/g, byName([data.css.selectors], 1)],
    [/(?<=@)[a-z-]+/g, byName([data.css["at-rules"]], 1)],
    [/(?<=[ (:])[a-z-]+(?=\()/g, byName([data.css.types], 2)],
  ],
  html: [[/(?<=<\w[^<>]* )[a-z]+(?=[= >])/g, attributes]],
};

/** A script, and all that it imports. */
function withImports(file) {
  const imported = [...read(file).matchAll(/^import [^;]* from "(.+\.js)"/gm)];
  return [file, ...imported.flatMap(([, path]) => withImports(join(file, "..", path)))];
}

const files = readdirSync(ROOT, { recursive: true }).map((file) => join(ROOT, file));
const overlay = files.filter((file) => /^(overlay|obs|base)\./.test(basename(file))).flatMap(withImports);
// The names that the pages' own code and the API's fields bring.
const declared = /(?<=(?:function|const|let|get|class) #?)\w+|\w+(?=\??: )|(?<=^ {2}(?:async )?)\w+(?=\(.*\) \{$)/gm;
const own = new Set(files.filter((file) => /\.[jt]s$/.test(file)).flatMap((file) => read(file).match(declared)));

for (const file of files) {
  const browsers = overlay.includes(file) ? { ...OLDEST, ...OLDEST_IN_OBS } : OLDEST;
  for (const [pattern, features] of NAMED[file.split(".").pop()] ?? []) {
    const code = read(file).replace(/\/\*[\s\S]*?\*\/|(?<=^|\s)\/\/ .*|"[^"\n]*"|\}[^`{}\n]*`/gm, "");
    for (const name of new Set(code.match(pattern))) {
      const known = features === members && own.has(name) ? undefined : features.get(name);
      if (
        known &&
        ![...HARMLESS, ...OPTIONAL].includes(name) &&
        !known.some((feature) => supports(feature, browsers))
      ) {
        console.error(`${file}: ${name} is too new for the oldest browsers in docs/platforms.md`);
        process.exitCode = 1;
      }
    }
  }
}
