// Serves the built site under a sub-path, as a static host such as GitHub Pages does.
import { fileURLToPath } from "node:url";
import { preview } from "vite";

export const ADDRESS = "http://localhost:4719/some/sub-path/";

export function serve() {
  const { port, pathname } = new URL(ADDRESS);
  const root = fileURLToPath(new URL("../www", import.meta.url));
  return preview({ root, base: pathname, appType: "mpa", preview: { port: Number(port), strictPort: true } });
}

export default async function globalSetup() {
  const server = await serve();
  return () => server.close();
}
