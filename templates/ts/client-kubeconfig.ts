// Loads a kubeconfig by kubectl's rules. The loader of @kubernetes/client-node lets the last file choose the context, fails
// on a missing file or a repeated name, and ignores `tokenFile`, `as-groups` and the proxy variables.

interface Named {
  readonly name: string;
}

/** The part of a `KubeConfig` that loading uses. */
interface Loadable {
  clusters: (Named & { readonly server: string; readonly proxyUrl?: string | undefined })[];
  users: Named[];
  contexts: Named[];
  currentContext: string;
  loadFromFile(file: string, options: object): void;
  loadFromDefault(): void;
}

interface ClientNode<Config> {
  KubeConfig: new () => Config;
  loadAllYaml(text: string): unknown[];
}

interface KubeConfigFile {
  clusters?: Named[] | null;
  users?: (Named & { user?: WrittenUser | null })[] | null;
  contexts?: Named[] | null;
}

interface WrittenUser {
  tokenFile?: string;
  as?: string;
  "as-uid"?: string;
  "as-groups"?: string[] | null;
  "as-user-extra"?: Record<string, string[]> | null;
}

export type HeaderValues = Record<string, string | string[]>;

/**
 * Loads the files in `KUBECONFIG`, or else `~/.kube/config`, or else a pod's credentials. It takes two exports of
 * `@kubernetes/client-node`, so that the client depends on nothing.
 */
export async function loadKubeConfig<Config extends Loadable>(clientNode: ClientNode<Config>): Promise<Config> {
  const node = await loadNode();
  const { fs, path, os } = node;
  const listed = node.process.env["KUBECONFIG"];
  const files = (listed ? listed.split(path.delimiter) : [path.resolve(os.homedir(), ".kube", "config")]).filter(fs.existsSync);
  if (listed && files.length === 0) throw new Error(`none of the files in KUBECONFIG exists: ${listed}`);

  const merged = new clientNode.KubeConfig();
  if (files.length === 0) merged.loadFromDefault();
  // An incomplete entry holds its name too, or a later file could put another cluster in its place.
  const earlier: KubeConfigFile[] = [];
  const isNew = (list: keyof KubeConfigFile) => (entry: Named) => !earlier.some((file) => file[list]?.some(({ name }) => name === entry.name));
  for (const file of files) {
    const { config, written } = loadFile(clientNode, node, file);
    merged.currentContext ||= config.currentContext;
    merged.clusters.push(...config.clusters.filter(isNew("clusters")));
    merged.users.push(...config.users.filter(isNew("users")));
    merged.contexts.push(...config.contexts.filter(isNew("contexts")));
    earlier.push(written);
  }
  merged.clusters = merged.clusters.map((cluster) => ({ ...cluster, proxyUrl: cluster.proxyUrl || proxyFor(node, cluster.server) }));
  return merged;
}

function loadFile<Config extends Loadable>(clientNode: ClientNode<Config>, { fs, path }: NodeModules, file: string) {
  const config = new clientNode.KubeConfig();
  const text = fs.readFileSync(file, "utf8");
  // kubectl allows a file with nothing but comments, and client-node does not.
  if (!text.replace(/#.*|^---/gm, "").trim()) return { config, written: {} };
  try {
    // `kubectl config set-context` leaves incomplete entries, which matter only if they are used.
    config.loadFromFile(file, { onInvalidEntry: "filter" });
  } catch (error) {
    throw new Error(`cannot load the kubeconfig ${file}: ${String(error)}`);
  }
  const [written = {}] = clientNode.loadAllYaml(text) as KubeConfigFile[];
  config.users = config.users.map((user) => {
    const entry = written.users?.find(({ name }) => name === user.name)?.user ?? {};
    const tokenFile = entry.tokenFile && path.resolve(path.dirname(file), entry.tokenFile);
    return { ...user, tokenFile, impersonation: impersonationHeaders(entry) };
  });
  return { config, written };
}

function impersonationHeaders(user: WrittenUser): HeaderValues {
  const headers: HeaderValues = {};
  if (user.as) headers["Impersonate-User"] = user.as;
  if (user["as-uid"]) headers["Impersonate-Uid"] = user["as-uid"];
  if (user["as-groups"]) headers["Impersonate-Group"] = user["as-groups"];
  for (const [key, values] of Object.entries(user["as-user-extra"] ?? {})) headers[`Impersonate-Extra-${encodeURIComponent(key)}`] = values;
  return headers;
}

/** The headers that client-node does not make for a user that `loadKubeConfig` loaded. */
export async function userHeaders(user: { tokenFile?: string; impersonation?: HeaderValues } | null | undefined): Promise<HeaderValues> {
  const headers = { ...user?.impersonation };
  if (!user?.tokenFile) return headers;
  const { fs } = await loadNode();
  const token = fs.readFileSync(user.tokenFile, "utf8").trim();
  return token ? { ...headers, Authorization: `Bearer ${token}` } : headers;
}

/** The proxy that the environment names for a server. As in kubectl, this machine is never reached through one. */
function proxyFor(node: NodeModules, server: string): string | undefined {
  const { env } = node.process;
  const variable = (name: string) => env[name] || env[name.toLowerCase()] || "";
  const secure = !server.startsWith("http:");
  const proxy = variable(secure ? "HTTPS_PROXY" : "HTTP_PROXY");
  if (!proxy) return undefined;
  const url = new URL(withScheme(server));
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const port = url.port || (secure ? "443" : "80");
  const exceptions = ["127.0.0.0/8", "::1", ...variable("NO_PROXY").toLowerCase().split(",")];
  const isDirect = host === "localhost" || exceptions.some((exception) => covers(node, exception.trim(), host, port));
  return isDirect ? undefined : withScheme(proxy);
}

function withScheme(address: string): string {
  return address.includes("://") ? address : `http://${address}`;
}

/** Whether an entry of NO_PROXY covers a server. It is `*`, a CIDR range, or an address or domain with an optional port. */
function covers({ net }: NodeModules, entry: string, host: string, port: string): boolean {
  if (entry === "*") return true;
  const [, bracketed, plain, onlyPort = port] = /^(?:\[(.+)\]|([^:]+))(?::(\d+))?$/.exec(entry) ?? [];
  const [name = "", prefix] = (bracketed ?? plain ?? entry).split("/");
  if (!name || onlyPort !== port) return false;

  const version = net.isIP(name);
  if (version !== net.isIP(host)) return false;
  if (version === 0) return /^\*?\./.test(name) ? host.endsWith(name.replace("*", "")) : `.${host}`.endsWith(`.${name}`);
  const width = version === 4 ? 32 : 128;
  if (prefix !== undefined && !(/^\d+$/.test(prefix) && Number(prefix) <= width)) return false;
  const range = new net.BlockList();
  range.addSubnet(name, Number(prefix ?? width), `ipv${version}`);
  return range.check(host, `ipv${version}`);
}

// As in node.ts, Node's modules are described here, so that this file also compiles in a browser project.

interface NodeModules {
  fs: { existsSync: (file: string) => boolean; readFileSync(file: string, encoding: "utf8"): string };
  net: {
    isIP(text: string): number;
    BlockList: new () => { addSubnet(address: string, prefix: number, family: string): void; check(address: string, family: string): boolean };
  };
  os: { homedir(): string };
  path: { delimiter: string; dirname(file: string): string; resolve(...parts: string[]): string };
  process: { env: Record<string, string | undefined> };
}

async function loadNode(): Promise<NodeModules> {
  return {
    fs: (await import("node:fs" satisfies string)) as NodeModules["fs"],
    net: (await import("node:net" satisfies string)) as NodeModules["net"],
    os: (await import("node:os" satisfies string)) as NodeModules["os"],
    path: (await import("node:path" satisfies string)) as NodeModules["path"],
    process: (await import("node:process" satisfies string)) as NodeModules["process"],
  };
}
