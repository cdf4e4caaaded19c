import figures from "exclusive-time/remark";

export default {
  title: "Docusaurus",
  url: "http://127.0.0.1",
  baseUrl: "/",
  trailingSlash: true,
  themes: ["@docusaurus/theme-classic"],
  plugins: [["@docusaurus/plugin-content-docs", { routeBasePath: "/", remarkPlugins: [figures] }]],
  themeConfig: { navbar: { title: "Docusaurus" } },
  scripts: [{ src: "/exclusive-time.lazy.js", defer: true }],
};
