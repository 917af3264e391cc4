"""Named subsamples. Each is a copy of its study on other periods, shown in that study."""

from factorworks.config.config import Config
from factorworks.config.own import Subsample
from factorworks.config.study import Exhibit, Study
from factorworks.errors import InputError, require_known
from factorworks.exhibits.kinds import KINDS

USUAL_EXHIBITS = ("models", "scorecard", "fusing")


def add_subsample(config: Config, owner: str, name: str, given: Subsample) -> None:
    """Give the study `owner` an exhibit `<exhibit>-<name>` for each one that is asked for."""
    study = config.studies[owner]
    if not (given.start or given.end or given.half):
        raise InputError("give it a `start`, an `end` or a `half`.")
    whole = {key: exhibit for key, exhibit in study.exhibits.items() if exhibit.study is None}
    wanted = given.exhibits or [key for key in USUAL_EXHIBITS if key in whole]
    require_known("exhibit", wanted, whole)
    config.studies[f"{owner}+{name}"] = _part(study, given)
    for key in wanted:
        _refuse_own_dates(whole[key], given)
        if f"{key}-{name}" in study.exhibits:
            raise InputError(f"the study has an exhibit {key}-{name} already. Choose another name.")
        changes = {"title": f"{whole[key].title}: {name}", "study": f"{owner}+{name}"}
        study.exhibits[f"{key}-{name}"] = whole[key].model_copy(update=changes)


def _part(study: Study, given: Subsample) -> Study:
    part = study.model_copy(deep=True)
    part.exhibits, part.half = {}, given.half
    for dated in (part, *part.fusing.assets.values()):
        dated.start, dated.end = given.start or dated.start, given.end or dated.end
    if given.models is not None:
        require_known("model", given.models, study.priced_models)
        for models in (part.models, part.non_traded_models):
            for model in set(models) - set(given.models):
                del models[model]
        part.priors.benchmarks = [m for m in part.priors.benchmarks if m in part.models]
        part.spanning.models = [m for m in study.spanning_models if m in part.models]
        part.history.benchmark = None
    return part


def _refuse_own_dates(exhibit: Exhibit, given: Subsample) -> None:
    section = KINDS[exhibit.kind].section
    if section == "history":
        raise InputError(f"{exhibit.kind} sets its own periods, so it takes no subsample.")
    if section == "fusing" and given.half:
        raise InputError(f"{exhibit.kind} takes a `start` and an `end`, not a `half`.")
