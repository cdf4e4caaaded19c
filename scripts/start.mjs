// `npm start`: builds the page and serves it to this machine alone.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { root } from "./tools.mjs";

await import("./build.mjs");

const FILES = {
  "/": ["index.html", "text/html"],
  "/index.html": ["index.html", "text/html"],
  "/exclusive-time.js": ["exclusive-time.js", "text/javascript"],
  "/exclusive-time.full.js": ["exclusive-time.full.js", "text/javascript"],
  "/exclusive-time.python.js": ["exclusive-time.python.js", "text/javascript"],
  "/record.py": ["record.py", "text/plain"],
};
const port = Number(process.env.PORT ?? 8080);

const server = createServer(({ url }, response) => {
  const [file, type] = FILES[url.split("?")[0]] ?? [];
  if (!file) return response.writeHead(404).end("Not found");
  response.writeHead(200, { "content-type": `${type}; charset=utf-8` }).end(readFileSync(join(root, "dist", file)));
});
server.on("error", ({ code, message }) => {
  console.error(code === "EADDRINUSE" ? `Port ${port} is taken. Choose another: PORT=${port + 1} npm start` : message);
  process.exit(1);
});
server.listen(port, "127.0.0.1", () => console.log(`exclusive-time is at http://127.0.0.1:${server.address().port}/`));
