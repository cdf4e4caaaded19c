// Tells a solution's language from its code.

/** The first that fits decides. A language that cannot be tested is here so that it is not taken for one that can. */
const SIGNS = {
  Ruby: /^def \w+\s*\([^)]*\)\s*$[\s\S]*^end\b/m,
  Python: /^\s*def \w+\s*\([^{]*?:\s*($|#|[a-z])/m,
  Rust: /\bfn \w+\s*[(<]|^\s*impl\b/m,
  Kotlin: /\bfun \w+\s*\(/,
  Swift: /\bfunc \w+\s*\([^)]*:/,
  Go: /^\s*(func [\w(]|package main\s*$)/m,
  PHP: /<\?php|\(\s*\$\w+\s*,/,
  C: /\bchar\s*\*\s*\*/,
  "C++": /^\s*#include\b|\bvector\s*<|\bstd::|\bpublic:/m,
  "C#": /\b(IList|List)<string>|\bstring\[\] \w|^\s*using System\b/m,
  Java: /\bList<String>|\b(int|String)\s*\[\]|^\s*import java\b/m,
  TypeScript: /\w\??:\s*(number|string)(\[\])?\s*[,)=;]/,
  JavaScript: /\bfunction\b|=>|\b(var|let|const) [\w[{]|\)\s*\{/,
};

export type Language = keyof typeof SIGNS;

/** Comments can speak of anything. In Python `//` divides, but no sign of it comes after that. */
export const withoutComments = (source: string): string => source.replace(/\/\*[\s\S]*?\*\/|\/\/.*|#(\s.*|$)/gm, "");

export function languageOf(source: string): Language {
  const code = withoutComments(source);
  return (Object.keys(SIGNS) as Language[]).find((language) => SIGNS[language].test(code)) ?? "Python";
}
