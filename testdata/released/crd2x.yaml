version: 1
inputs: [./api/...]
strict: true
header: header.txt
year: 2026
tags: [sails]
fetchTimeout: 120
fetchLimit: 32
outputs:
  # From Go types.
  - {target: deepcopy, templates: templates/deepcopy}
  - {target: register, templates: templates/register}
  - {target: rbac, templates: templates/rbac, out: out/go-input/rbac, roleName: miller, fileName: miller.yaml}
  - {target: webhook, templates: templates/webhook, out: out/go-input/webhook}
  - target: crd
    templates: templates/crd
    out: out/go-input/crd
    fit: true
    maxDescLen: 80
    noValidate: false
    cutRecursion: true
    allowDangerousTypes: true
    ignoreUnexportedFields: true
    generateEmbeddedObjectMeta: false
    preserveUnknownFields: false
  - target: client
    templates: templates/client
    out: out/go-input/client
    clientsetName: mills
    pluralExceptions: {Mill: Millworks}
    externalApplyConfigurations: {k8s.io/api/core/v1.SecretKeySelector: k8s.io/client-go/applyconfigurations/core/v1}
    prefersProtobuf: true
  - target: ts
    templates: templates/ts
    out: out/go-input/ts
    importExtension: js
    client: true
    zod: true
    hide: [Mill.spec.secret]
  - target: docs
    templates: templates/docs
    out: out/go-input/docs
    format: markdown
    title: Mills
    split: kind
    frontMatter: true
    kubernetesVersion: "1.34"
    links: {k8s.io/api/core/v1: "https://docs.example.com/{name}"}
  - {target: docs, templates: templates/docs, out: out/go-input/site, format: html, includeImported: true}
  - {target: jsonschema, templates: templates/jsonschema, out: out/go-input/jsonschema, strictNulls: true}
  - {target: template, templates: templates/own, out: out/go-input/own, vars: {title: mills}, comments: {txt: "#"}}

  # From CRDs.
  - target: ts
    inputs: [crds]
    templates: templates/ts
    out: out/crd-input/ts
    client: true
    zod: true
    names: {Valve.spec: ValveSettings}
  - target: go
    inputs: [crds]
    templates: templates/go
    out: out/crd-input/go
    markers: true
    only: [Valve, Crate, Sack]
    types: {Valve.spec.limits: k8s.io/api/core/v1.ResourceList}
  - {target: go, inputs: [crds], templates: templates/go, out: out/crd-input/plain-go, markers: false}
  - {target: client, inputs: [crds], templates: templates/client, out: out/crd-input/client, only: [Cactus], without: [informers]}
  - {target: crd, inputs: [crds], templates: templates/crd, out: out/crd-input/crd, exclude: [Lantern]}
  - {target: docs, inputs: [crds], templates: templates/docs, out: out/crd-input/docs}
  - {target: docs, inputs: [crds], templates: templates/docs, out: out/crd-input/site, format: html}
  - {target: jsonschema, inputs: [crds], templates: templates/jsonschema, out: out/crd-input/jsonschema}
  - {target: template, inputs: [crds], templates: templates/own, out: out/crd-input/own, comments: {txt: "#"}}

  # From a cluster.
  - {target: ts, inputs: [], cluster: true, context: test, clusterGroups: [crds], templates: templates/ts, out: out/cluster/ts}
