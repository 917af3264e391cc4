# Inputs and params of the rules that weigh the papers' conventions.


def evidence_sets(wildcards):
    return at_hand(study_of(wildcards).exhibits["conventions"].assets)


def evidence_designs(wildcards):
    fusing = study_of(wildcards).fusing
    return {name: design_of(fusing, name, PAPERS_METHODS) for name in evidence_sets(wildcards)}


def evidence_priors(wildcards):
    if "ghz-85" not in evidence_sets(wildcards):
        return []
    return [
        f"results/work/{wildcards.study}/ghz-85/{name}.parquet"
        for name in ("prior_grid", "exclusions")
    ]
