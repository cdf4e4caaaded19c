// Serves the built page and its scripts to this machine alone.
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".py": "text/plain" };

/** `answer` may take a request for itself, and then returns something true. */
export function serve(folder, answer = () => false) {
  const port = Number(process.env.PORT ?? 8080);
  const server = createServer((request, response) => {
    const name = request.url.split("?")[0].slice(1) || "index.html";
    if (answer(name, response)) return;
    const [file, type] = [join(folder, name), TYPES[extname(name)]];
    if (!/^[\w.-]+$/.test(name) || !type || !existsSync(file)) return response.writeHead(404).end("Not found");
    response.writeHead(200, { "content-type": `${type}; charset=utf-8` }).end(readFileSync(file));
  });
  server.on("error", ({ code, message }) => {
    console.error(code === "EADDRINUSE" ? `Port ${port} is taken. Choose another, as with PORT=${port + 1}.` : message);
    process.exit(1);
  });
  server.listen(port, "127.0.0.1", () =>
    console.log(`exclusive-time is at http://127.0.0.1:${server.address().port}/`),
  );
}
