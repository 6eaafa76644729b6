import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["testdata/", "dist/", ".scratch/", "**/gen/", "examples/dashboard/public/", "examples/dashboard/test/out/"] },
  js.configs.recommended,
  typescript.configs.strict,
);
