import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["testdata/", "dist/", ".scratch/", "**/gen/"] },
  js.configs.recommended,
  typescript.configs.strict,
);
