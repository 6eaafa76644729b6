import { StrictMode } from "react";
import { createRoot } from "react-dom/client";

import { ClusterContext, connect } from "./cluster.js";
import { Dashboard } from "./dashboard.js";

const namespace = new URLSearchParams(location.search).get("namespace") || "default";
const cluster = connect({ baseUrl: "/k8s" }, namespace);

createRoot(document.body.appendChild(document.createElement("div"))).render(
  <StrictMode>
    <ClusterContext value={cluster}>
      <Dashboard />
    </ClusterContext>
  </StrictMode>,
);
