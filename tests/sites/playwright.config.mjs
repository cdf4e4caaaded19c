import shared from "../e2e/playwright.config.mjs";

export default {
  ...shared,
  outputDir: "../../target/sites/results",
  projects: [
    // These run none of a page's scripts on the server.
    ...["mdbook", "mkdocs", "sphinx"].map((name) => ({ name, testMatch: "sites.spec.mjs", grepInvert: /@server/ })),
    { name: "docusaurus", testMatch: "sites.spec.mjs" },
    { name: "manual", testMatch: "manual.spec.mjs" },
  ],
};
