version: 1
inputs: [./api/...]
outputs:
  - target: deepcopy
  - target: conversion
    keepFields: true
    roundTripTest: true
  - target: crd
    out: config/crd
    conversionService: backup-system/backup-webhook
    conversionCertificate: backup-system/backup-webhook
