apiVersion: example.com/v1
kind: Object
metadata:
  name: good-1
spec: {fooBar: {a: x}, foo-bar: {b: x}, foo_bar: {c: x}, FooBar: {d: x}, rule: {e: x}, rules: [{f: x}], 2fa: {g: x}, "*": {h: x}, app.example.com/part: {i: x}, 名前: {j: x}, list: {k: x}, meta: {l: x}, with space: 1}
