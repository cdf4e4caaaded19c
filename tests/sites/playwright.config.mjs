import shared from "../e2e/playwright.config.mjs";

export default {
  ...shared,
  outputDir: "../../target/sites/results",
  workers: 1,
  projects: [
    // These run none of a page's scripts on the server.
    ...["mdbook", "mkdocs", "sphinx"].map((name) => ({ name, grepInvert: /@server/ })),
    { name: "docusaurus" },
  ],
};
