/** The files of the build that are made from code: the conventions file's schema, and the demo. */
import { writeFileSync } from "node:fs";
import * as z from "zod/mini";
import { settingsSchema } from "../server/src/workspace/settings.ts";
import { DEMO_NAME, demoCorpus } from "./demo.ts";

writeFileSync(
  "dist/glossator.schema.json",
  JSON.stringify(z.toJSONSchema(settingsSchema, { target: "draft-7" }), null, 2),
);
writeFileSync(`dist/${DEMO_NAME}`, demoCorpus());
