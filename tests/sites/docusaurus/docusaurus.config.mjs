export default {
  title: "Docusaurus",
  url: "http://127.0.0.1",
  baseUrl: "/",
  trailingSlash: true,
  themes: ["@docusaurus/theme-classic"],
  plugins: [["@docusaurus/plugin-content-docs", { routeBasePath: "/" }]],
  themeConfig: { navbar: { title: "Docusaurus" } },
  scripts: [{ src: "/exclusive-time.js", defer: true }],
};
