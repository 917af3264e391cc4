$schema: https://json-schema.org/draft/2020-12/schema
description: config/config.yaml and config/sources.yaml, with a user's config merged in.
type: object
additionalProperties: false
required: [run, sources, factors, models, portfolios, studies]
properties:
  run: {$ref: "#/$defs/names"}
  study: {$ref: "#/$defs/own_study"}
  own_data:
    type: object
    additionalProperties: false
    properties:
      ghz-85: {$ref: "#/$defs/returns_file"}
      currencies: &quotes
        type: object
        additionalProperties: false
        required: [spot]
        properties: &quote_keys
          spot: &text {type: string, minLength: 1}
          forward: *text
          direction:
            type: [string, object]
            additionalProperties: {enum: [base-per-unit, units-per-base]}
          forwards: {enum: [outright, points]}
          sheet: &name {type: [string, number], minLength: 1}
          date_format: *text
          decimal: {enum: [".", ","]}
  factors: {$ref: "#/$defs/factors"}
  models: {$ref: "#/$defs/models"}
  sources:
    type: object
    propertyNames: &key {pattern: "^[A-Za-z0-9][A-Za-z0-9_-]*$", maxLength: 60}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [title]
      properties:
        title: *text
        credit: *text
        parser: *text
        generator: *text
        parts: {type: [array, object]}
        releases: {type: array, minItems: 1}
        files:
          type: object
          propertyNames: {pattern: "^[^/\\\\.][^/\\\\]*$"}
          additionalProperties: {type: array, items: {type: string, pattern: "^https?://"}}
        options: {type: object}
        sha256: {type: string}
        label: *text
  portfolios:
    type: object
    propertyNames: *key
    additionalProperties:
      $ref: "#/$defs/portfolio"
      required: [title, recipe, from]
  studies:
    type: object
    propertyNames: *key
    additionalProperties: {$ref: "#/$defs/study"}

$defs:
  names: {type: array, items: *name, uniqueItems: true}
  date: {type: [string, integer], pattern: "^\\d{4}"}
  count: {type: integer, minimum: 1}
  models:
    type: object
    additionalProperties: {$ref: "#/$defs/names"}
  factors:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [from, column]
      properties: {from: *text, column: *name}
  portfolio:
    type: object
    additionalProperties: false
    properties:
      title: *text
      recipe:
        enum: [unchanged, complete, excess, spreads, size-neutral-factor, public-quotes, currencies]
      from: {type: array, items: *text, minItems: 1}
      keep: *text
      numeraire: *text
      start: &date {$ref: "#/$defs/date"}
      end: *date
      label: *text
      note: *text
      otherwise: {$ref: "#/$defs/portfolio"}
  returns_file:
    type: object
    additionalProperties: false
    required: [file, units]
    properties: &file_keys
      file: *text
      units: {enum: [percent, decimal]}
      sheet: *name
      date_format: *text
      decimal: {enum: [".", ","]}
      columns: &names {$ref: "#/$defs/names"}
  gammas:
    type: [array, object, number]
    minimum: -1
    items: {type: number, minimum: -1}
    minItems: 1
    additionalProperties: false
    required: [from, to]
    properties:
      from: {type: integer, minimum: -1}
      to: {type: integer, minimum: -1, maximum: 1000}
  counts: {type: [array, integer], minimum: 1, items: {$ref: "#/$defs/count"}, minItems: 1}

  study:
    type: object
    additionalProperties: false
    required: [title, exhibits]
    properties:
      title: *text
      start: *date
      end: *date
      common_sample: {type: boolean}
      model_samples:
        type: object
        additionalProperties:
          {type: object, additionalProperties: false, properties: {start: *date, end: *date}}
      assets: *names
      factors: {$ref: "#/$defs/factors"}
      models: {anyOf: [*names, {$ref: "#/$defs/models"}]}
      further_models: {$ref: "#/$defs/models"}
      families: {$ref: "#/$defs/models"}
      newey_west_lags: &lags {type: integer, minimum: 0}
      priors:
        type: object
        additionalProperties: false
        properties:
          <<: &prior_keys
            sigmas: {type: array, minItems: 1, uniqueItems: true, items: {type: number, minimum: 0}}
            benchmarks: *names
          scales: {type: array, minItems: 1, items: {enum: [per-year, published]}}
      bootstrap: &bootstrap
        type: object
        additionalProperties: false
        properties:
          draws: {type: integer, minimum: 100, maximum: 1000000}
          seed: {type: integer, minimum: 0}
          draws_per_job: {$ref: "#/$defs/count"}
      search: &search
        type: object
        additionalProperties: false
        properties:
          factors: {anyOf: [{const: all}, *names]}
          forced: *names
          excluded: *names
          split: *date
      history: &history
        type: object
        additionalProperties: false
        properties: {after: *date, years: {$ref: "#/$defs/count"}, benchmark: *name}
      spanning: &spanning
        type: object
        additionalProperties: false
        properties: {candidates: *names, models: *names}
      fusing:
        type: object
        additionalProperties: false
        required: [assets]
        properties:
          <<: &fusing_keys
            methods: &methods
              type: array
              minItems: 1
              uniqueItems: true
              items: {enum: [pca, rp-pca, isr-pca, sr-pca, equal-weight, optimal-weight, corr-pca]}
            methods_per_job: {$ref: "#/$defs/count"}
            window: {$ref: "#/$defs/count"}
            rolling: {type: boolean}
            floor: {type: number, minimum: 0}
            scaled_test_assets: {type: boolean}
          protocols: &protocols
            type: array
            minItems: 1
            items:
              enum: [real-time, tables-real-time, published, published-past-choices, published-past-window]
          assets:
            type: object
            additionalProperties:
              type: object
              additionalProperties: false
              required: [factors, gammas]
              properties:
                factors: {$ref: "#/$defs/counts"}
                gammas: {$ref: "#/$defs/gammas"}
                start: *date
                end: *date
                published_total: {type: boolean}
      exhibits:
        type: object
        propertyNames: *key
        additionalProperties:
          type: object
          additionalProperties: false
          required: [kind, title]
          properties:
            kind: *text
            title: *text
            study: *text
            assets: *names
            models: *names
            methods: *methods
            protocols: *protocols
            radius: {type: number, exclusiveMinimum: 0}

  own_study:
    type: object
    additionalProperties: false
    required: [name, assets]
    properties:
      name: {type: [string, integer], pattern: "^[A-Za-z0-9][A-Za-z0-9_-]*$", maxLength: 60}
      title: *name
      start: *date
      end: *date
      factors: {type: array, items: {$ref: "#/$defs/returns_file"}}
      assets:
        type: array
        minItems: 1
        items:
          type: [string, object]
          if: {type: object, required: [french]}
          then: {additionalProperties: false, properties: {name: *name, french: *text}}
          else:
            if: {type: object, required: [spot]}
            then:
              additionalProperties: false
              properties: {<<: *quote_keys, name: *name, base: *text, numeraire: *text}
            else:
              additionalProperties: false
              required: [file, units, returns]
              properties:
                <<: *file_keys
                name: *name
                returns: {enum: [excess, total]}
                risk_free: *name
      published_models: {anyOf: [{const: all}, *names]}
      models: {$ref: "#/$defs/models"}
      newey_west_lags: *lags
      priors: {type: object, additionalProperties: false, properties: *prior_keys}
      bootstrap: *bootstrap
      search: *search
      history: *history
      spanning: *spanning
      fusing:
        type: object
        additionalProperties: false
        properties:
          <<: *fusing_keys
          factors: {$ref: "#/$defs/counts"}
          gammas: {$ref: "#/$defs/gammas"}
