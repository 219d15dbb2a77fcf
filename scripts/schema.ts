/** Writes the JSON schema of the conventions file. */
import { writeFileSync } from "node:fs";
import * as z from "zod/mini";
import { settingsSchema } from "../server/src/workspace/settings.ts";

writeFileSync(
  "dist/glossator.schema.json",
  JSON.stringify(z.toJSONSchema(settingsSchema, { target: "draft-7" }), null, 2),
);
