// The web client's own reading of rows and command lines, and the declarations that the build generates.
import { buildSync } from "esbuild";
import { fileURLToPath } from "node:url";

const { outputFiles } = buildSync({
  stdin: {
    contents: `export * from "./generated/protocol";
               export * from "./net/codec";
               export * from "./net/command_line";`,
    resolveDir: fileURLToPath(new URL("../../client/web/src", import.meta.url)),
  },
  bundle: true,
  format: "esm",
  write: false,
});

export const { commandParameters, decodeRow, encodeMessage, parseCommandLine, pointsArgument } =
  await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
