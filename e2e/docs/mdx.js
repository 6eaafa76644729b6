// Compiles every Markdown file under a folder as MDX, runs it, and writes the HTML beside it.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";
import { evaluate } from "@mdx-js/mdx";
import { renderToStaticMarkup } from "react-dom/server";
import * as runtime from "react/jsx-runtime";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";

function refuseCode(node) {
  if (/Expression|mdxjsEsm/.test(node.type)) throw new Error(`line ${node.position?.start.line} holds code: ${node.value}`);
  node.children?.forEach(refuseCode);
}

for (const name of readdirSync(argv[2], { recursive: true }).filter((each) => each.endsWith(".md"))) {
  const path = join(argv[2], name);
  const options = { ...runtime, format: "mdx", remarkPlugins: [remarkFrontmatter, remarkGfm, () => refuseCode] };
  const { default: content } = await evaluate({ path, value: readFileSync(path, "utf8") }, options);
  writeFileSync(path.replace(/\.md$/, ".html"), renderToStaticMarkup(content({})));
}
