// A `useChat` page with typed tool parts, a streaming tool and an approval. Needs OPENAI_API_KEY, and:
//   npm install ai@7 @ai-sdk/openai@4 @ai-sdk/react@4 react react-dom vite typescript toolsig
//   npx vite
import toolsig from "toolsig/vite";
import { defineConfig, type Plugin } from "vite";

/** Serves the chat's route from Vite's own server. In an app, this is a route of your framework. */
const route: Plugin = {
  name: "chat-route",
  configureServer(server) {
    server.middlewares.use("/api/chat", (request, response, next) => {
      server
        .ssrLoadModule("/chat.ts")
        .then(({ chat }) => chat(request, response))
        .catch(next);
    });
  },
};

export default defineConfig({ plugins: [toolsig(), route] });
