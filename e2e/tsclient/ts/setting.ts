/** Reads one of the variables through which the Go test describes the servers that it started. */
export function setting(name: "PROXY_URL" | "TEST_KUBECONFIG" | "PAGE_URL" | "CHROMIUM" | "CONTROL_URL" | "OBJECTS"): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: run this through go test`);
  return value;
}
