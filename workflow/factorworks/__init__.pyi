# The public names, one on each line.
from factorworks.analyses.bootstrap import bootstrap as bootstrap
from factorworks.analyses.bootstrap import bootstrap_differences as bootstrap_differences
from factorworks.analyses.compare import compare as compare
from factorworks.analyses.compare import pricing_errors as pricing_errors
from factorworks.analyses.fusing import fit_factors as fit_factors
from factorworks.analyses.fusing import walk_forward as walk_forward
from factorworks.analyses.history import rolling_distance as rolling_distance
from factorworks.analyses.holding import baselines as baselines
from factorworks.analyses.priors import average_distance as average_distance
from factorworks.analyses.priors import equivalent_prior as equivalent_prior
from factorworks.analyses.sample_checks import skip_checks as skip_checks
from factorworks.analyses.search import all_subsets as all_subsets
from factorworks.analyses.search import holdout as holdout
from factorworks.analyses.search import search_models as search_models
from factorworks.analyses.sharpe import sharpe_difference as sharpe_difference
from factorworks.analyses.spanning import spanning as spanning
from factorworks.errors import InputError as InputError
from factorworks.exhibits.plots import plot_alphas as plot_alphas
from factorworks.exhibits.plots import plot_cumulative as plot_cumulative
from factorworks.exhibits.plots import plot_distances as plot_distances
from factorworks.exhibits.plots import plot_frontier as plot_frontier
from factorworks.exhibits.plots import plot_gamma as plot_gamma
from factorworks.exhibits.plots import plot_priors as plot_priors
from factorworks.fusing.sharpe_tests import sharpe_interval as sharpe_interval
from factorworks.portfolios.currencies import currency_portfolios as currency_portfolios
from factorworks.readers.files import read_returns as read_returns
from factorworks.readers.quotes import read_quotes as read_quotes
from factorworks.runtime.datasets import datasets as datasets
from factorworks.runtime.datasets import load as load

__version__: str
