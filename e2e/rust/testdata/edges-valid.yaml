apiVersion: example.com/v1
kind: Resource
metadata: {name: a}
typeMeta: {next: {next: {}}}
extra: [[], [[]]]
self: {a: null, b: c}
mirrorPercent: 9007199254740993
mirror_percent: 0.5
type: ["=", "!=", "", replace, Replace, Self]
any: null
open: {next: {}, unknown: 1}
unknown: {kept: [true]}
