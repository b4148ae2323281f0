# Model-written. A random widget takes one value for each of a few fields.
definition:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: widgets.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: Widget, plural: widgets}
    versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  count: {type: integer, minimum: 1, maximum: 10, exclusiveMaximum: true}
                  step: {type: number, multipleOf: 2}
                  mode: {type: string, enum: [fast, slow], default: fast}
                  name: {type: string, pattern: "^[[:lower:]]+$", minLength: 2, maxLength: 4}
                  note: {type: string, nullable: true}
                  flag: {type: boolean}
                  port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
                  tags: {type: array, maxItems: 2, x-kubernetes-list-type: set, items: {type: string}}
                  sizes: {type: object, maxProperties: 2, additionalProperties: {type: integer}}
                  free: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {inner: {type: object, properties: {a: {type: string}}}}}
                  any: {x-kubernetes-preserve-unknown-fields: true}
                  closed: {type: object}
                  object: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
                  source: {type: object, properties: {a: {type: string}, b: {type: string}}, oneOf: [{required: [a]}, {required: [b]}]}
                  rows:
                    type: array
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys: [key, protocol]
                    items: {type: object, required: [key, protocol], properties: {key: {type: string}, protocol: {type: string, default: TCP}}}
values:
  count: [1, 9, 9, 10, 0, 2.5, "3", null]
  step: [4, 4, 3]
  mode: [slow, fast, Fast, null]
  name: [ab, abcd, a, abcde, AB, 12]
  note: [a, null, 1]
  flag: [true, false, "true"]
  port: [80, http, 1.5, true]
  tags: [[], [a, b], [a, a], [a, b, c], [1], a]
  sizes: [{}, {a: 1}, {a: x}, {a: 1, b: 2, c: 3}]
  free: [{x: {y: 1}}, {inner: {a: b}}, {inner: {z: b}}, []]
  any: [1, a, [{b: c}], {d: e}]
  closed: [{}, {}, {a: 1}]
  object: [{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {}}, {metadata: {name: a}}]
  source: [{a: x}, {b: x}, {a: x, b: x}, {}]
  rows: [[{key: a}], [{key: a}, {key: a, protocol: UDP}], [{key: a}, {key: a, protocol: TCP}], [{protocol: UDP}], [{key: a, extra: b}]]
  unknown: [a]
