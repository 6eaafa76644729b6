version: 1
inputs: [..\crd.yaml]
header: licence.txt
names:
  Parcel.spec.locker: Locker
outputs:
  - target: ts
    out: ../web
    importExtension: none
    hide: [Parcel.spec.scanner]
    types:
      Parcel.spec.door: ../doors.js#Door
      Parcel.spec.weight: "`${number}kg`"
