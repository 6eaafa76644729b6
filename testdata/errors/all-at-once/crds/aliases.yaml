a: &a [*a]
---
b: *nowhere
