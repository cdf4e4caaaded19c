// One file for a language that the page cannot run: the solution as the exercise's site takes it, and a test `main`.
// src/lesson/solution/printed.rs has the logs, and reads what the file prints.
import java from "./harness/Main.java";
import cpp from "./harness/main.cpp";
import go from "./harness/main.go";
import rust from "./harness/main.rs";
import { type Language, withoutComments } from "./language.js";

export interface Harness {
  name: string;
  command: string;
  template: string;
  /** What takes the place of the template's words in capitals. `entry` is the function's name. */
  fill(source: string, entry: string): Record<string, string>;
}

const hasClass = (source: string): boolean => /\b(class|struct|impl)\s+Solution\b/.test(withoutComments(source));
/** The site has this class for every solution. */
const PAIR = `
class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    Pair(K key, V value) { super(key, value); }
}`;
/** What the site imports for a solution that uses it. Go refuses an import that is not used. */
const GO_PACKAGES = "fmt strings strconv sort slices math bytes unicode errors container/list container/heap";

export const HARNESSES: Partial<Record<Language, Harness>> = {
  Java: {
    name: "Main.java",
    command: "java Main.java",
    template: java,
    fill(source, entry) {
      const imports = /^[ \t]*import [\w. *]+;/gm;
      const own = source.replace(imports, "").replace(/^[ \t]*package .*;/m, "");
      // Only one class of a file can be public, and one be Main.
      const body = own.replace(/\bpublic\s+(?=(final\s+)?class\b)/g, "").replace(/\bMain\b/g, "OwnMain");
      const classes = [...body.slice(0, body.search(RegExp(`\\b${entry}\\s*\\(`))).matchAll(/^class (\w+)/gm)];
      const owner = hasClass(body) ? "Solution" : classes.at(-1)?.[1];
      const lacksPair = /\bPair</.test(body) && !/\b(class|record) Pair\b/.test(body);
      return {
        IMPORTS: (source.match(imports) ?? []).filter((line) => !line.includes("javafx")).join(" "),
        SOLUTION: (owner ? body : `class Solution { ${body}\n}`) + (lacksPair ? PAIR : ""),
        OWNER: owner ?? "Solution",
        ENTRY: entry,
      };
    },
  },
  "C++": {
    name: "main.cpp",
    command: "g++ -std=c++17 main.cpp && ./a.out",
    template: cpp,
    fill: (source, entry) => ({
      SOLUTION: source.replace(/\bint main\b/, "int own_main"),
      ENTRY: hasClass(source) ? `Solution().${entry}` : entry,
    }),
  },
  Go: {
    name: "main.go",
    command: "go run main.go",
    template: go,
    fill(source, entry) {
      const code = withoutComments(source);
      const lacks = (path: string): boolean =>
        RegExp(`(?<![\\w.])${path.split("/").at(-1)}\\.[A-Z]`).test(code) && !code.includes(`"${path}"`);
      const imports = GO_PACKAGES.split(" ").filter(lacks);
      return {
        IMPORTS: imports.map((path) => `import "${path}"`).join("\n"),
        SOLUTION: source.replace(/^[ \t]*package \w+/m, "").replace(/\bfunc main\b/, "func ownMain"),
        ENTRY: entry,
      };
    },
  },
  Rust: {
    name: "main.rs",
    command: "rustc --edition 2021 main.rs && ./main",
    template: rust,
    fill(source, entry) {
      const code = withoutComments(source);
      const [, isBorrowed, type = ""] = code.match(RegExp(`fn ${entry}\\b[^,]*,[^:]*:\\s*(&?)([^)]*)`)) ?? [];
      const lacksStruct = hasClass(code) && !/\bstruct Solution\b/.test(code);
      return {
        SOLUTION: source.replace(/\bfn main\b/, "fn _main") + (lacksStruct ? "\n\nstruct Solution;" : ""),
        ENTRY: hasClass(code) ? `Solution::${entry}` : entry,
        ARGUMENT: `${isBorrowed ?? ""}${type.includes("String") ? "owned" : "borrowed"}`,
      };
    },
  },
};

/** The function that is named as in the exercise, or else the last whose second parameter holds strings. */
function entryOf(source: string): string | undefined {
  const signatures = withoutComments(source).matchAll(/(\w+)\s*\([^(),]+,[^(),]*str[^(),]*,?\s*\)[^;={]*\{/gi);
  const names = Array.from(signatures, ([, name]) => name);
  return names.find((name) => /^exclusive_?time$/i.test(name)) ?? names.at(-1);
}

/** Nothing, if there is no function to test. */
export function fileOf({ template, fill }: Harness, source: string, logs: string[]): string | undefined {
  const entry = entryOf(source);
  if (!entry) return undefined;
  const words: Record<string, string> = { ...fill(source, entry), LOGS: logs.map((line) => `"${line}",`).join("\n") };
  // In one pass, so that nothing in the solution is replaced.
  return template.replace(/[ \t]*\/\/ ([A-Z]+)$|\b[A-Z]{5,}\b/gm, (all, line) => words[line ?? all] ?? all);
}
