// Reads a JSON list of Argdown texts from standard input, and prints what Argdown's parser finds in each.
import { readFileSync } from "node:fs";
import { ArgdownApplication, DataPlugin, ModelPlugin, ParserPlugin } from "@argdown/core";

const app = new ArgdownApplication();
app.addPlugin(new ParserPlugin(), "parse");
app.addPlugin(new DataPlugin(), "model");
app.addPlugin(new ModelPlugin(), "model");

function parse(input) {
  const found = app.run({ input, process: ["parse", "model"], model: { transformArgumentRelations: false } });
  return {
    errors: [...found.lexerErrors, ...found.parserErrors, ...found.exceptions].map((error) => error.message),
    title: found.frontMatter?.title,
    statements: Object.values(found.statements ?? {}).map(({ title, members, data }) => ({
      title,
      text: members[0].text ?? "",
      data: data ?? {},
    })),
    arguments: Object.fromEntries(
      Object.values(found.arguments ?? {}).map(({ title, pcs }) => [title, pcs.map((step) => step.title)]),
    ),
    relations: (found.relations ?? []).map(({ from, relationType, to }) => [from.title, relationType, to.title]),
  };
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(parse)));
