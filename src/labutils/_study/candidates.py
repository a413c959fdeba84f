"""Build the candidate models, each with the preprocessing that the table's columns need."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn import preprocessing as encoders
from sklearn.base import BaseEstimator, clone
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor
from sklearn.decomposition import TruncatedSVD
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

from labutils._evaluation.inputs import are_classifiers, parts
from labutils._evaluation.metric import Metric
from labutils._evaluation.wording import listed
from labutils._study.label_encoding import LabelEncodedClassifier, require_settings_in_codes
from labutils._study.preparation import Prepared

# With more categories than this, a model that needs a dense table gets each one's mean target.
MOST_CATEGORIES = 100
TEXT_COMPONENTS = 50
MOST_CELLS_FOR_ONE_THREAD = 200_000


def thread_limit(X: pd.DataFrame) -> AbstractContextManager[Any]:
    """Hold the fits on a small table to one thread.

    They gain little from more, and on a busy computer their threads spend minutes waiting for
    each other.
    """
    return threadpool_limits(1 if X.size <= MOST_CELLS_FOR_ONE_THREAD else None, "openmp")


def build_models(
    models: Mapping[Any, Any] | None, prepared: Prepared, metric: Metric, seed: int
) -> dict[Any, Any]:
    X, y, classes = prepared.features, prepared.development.y, prepared.classes
    sizes = {name: len(X[name].cat.categories) for name in X.select_dtypes("category")}
    many = [name for name, size in sizes.items() if size > MOST_CATEGORIES + 1]
    few = [size for name, size in sizes.items() if name not in many]
    prepare = partial(_preparation, X, bool(classes), seed)
    if many:
        whom = "your models" if models else "boosting"
        prepared.findings.append(f"For {whom}, each value of {listed(many)} is its mean target.")
    if models is None:
        linear, boosting = _defaults(X, bool(classes), few, metric, seed)
        ordinal = encoders.OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
        steps = {
            "linear": (prepare(encoders.OneHotEncoder(handle_unknown="ignore"), None), linear),
            "boosting": (prepare(ordinal, many), boosting),
        }
    else:
        if are_classifiers(models) != bool(classes):
            task = "classification" if classes else "regression"
            kind = "classifiers" if classes else "regressors"
            raise ValueError(f"With task={task!r}, models= must hold {kind}.")
        for name, model in models.items():
            require_settings_in_codes(name, model, classes)
        one_hot = encoders.OneHotEncoder(handle_unknown="ignore", sparse_output=False)
        steps = {n: (prepare(one_hot, many), _seeded(model, seed)) for n, model in models.items()}
    pipelines = {name: make_pipeline(*each) for name, each in steps.items()}
    if classes:
        return {name: LabelEncodedClassifier(each, classes) for name, each in pipelines.items()}
    if "log_error" not in metric.kind and "deviance" not in metric.kind:
        return pipelines
    floor = y.min() if "log" in metric.kind or y.min() > 0 else y.mean() / 100
    prepared.findings.append(f"{metric.name} needs a floor, so no prediction is below {floor:g}.")
    options = {"inverse_func": partial(np.maximum, floor), "check_inverse": False}
    with_floor = partial(TransformedTargetRegressor, func=np.asarray, **options)
    return {name: with_floor(each) for name, each in pipelines.items()}


def _defaults(
    X: pd.DataFrame, classify: bool, sizes: list[int], metric: Metric, seed: int
) -> list[Any]:
    options = {
        "categorical_features": list(range(len(sizes))) or None,
        "early_stopping": False,  # it would hold out random rows, whatever their group or time
        "max_bins": 255 if X.shape[1] <= 200 else max([16, *sizes]),  # time goes as columns × bins
        "max_features": min(1.0, 200 / X.shape[1]),
        "random_state": seed,
    }
    if classify:
        return [LogisticRegression(max_iter=1000), HistGradientBoostingClassifier(**options)]
    # On skewed amounts, a model of the mean can lose by absolute error to a constant median.
    loss = "absolute_error" if "absolute" in metric.kind else "squared_error"
    models = [Ridge(), HistGradientBoostingRegressor(loss=loss, **options)]
    on_logs = partial(TransformedTargetRegressor, func=np.log1p, inverse_func=np.expm1)
    return list(map(on_logs, models)) if "log_error" in metric.kind else models


class _MeanTarget(encoders.TargetEncoder):
    """A seeded target encoder. Its folds see only training rows, so they may ignore groups."""

    def __init__(self, target_type: str, seed: int) -> None:
        super().__init__(target_type=target_type, cv=KFold(shuffle=True, random_state=seed))
        self.seed = seed


def _preparation(
    X: pd.DataFrame, classify: bool, seed: int, encoder: Any, many: list[str] | None
) -> ColumnTransformer:
    """Build the preprocessing. If ``many`` is None, no text or category is condensed."""
    fill = SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True)
    codes, scale = encoders.FunctionTransformer(_codes), encoders.StandardScaler()
    means = _MeanTarget("auto" if classify else "continuous", seed)
    runs = HashingVectorizer(
        analyzer="char_wb", ngram_range=(2, 4), n_features=2**14, alternate_sign=False
    )
    shrink = [] if many is None else [TruncatedSVD(TEXT_COMPONENTS, random_state=seed), scale]
    few = [name for name in X.select_dtypes("category") if name not in (many or [])]
    steps = [
        ([codes, encoder], few),  # first, where boosting expects them
        ([codes, means, scale], many or []),
        ([fill, scale], list(X.select_dtypes(float))),
        *(([runs, TfidfTransformer(), *shrink], name) for name in X if X[name].dtype == object),
    ]
    return ColumnTransformer(
        [(str(n), make_pipeline(*each), names) for n, (each, names) in enumerate(steps) if names],
        n_jobs=1,
    )


def _codes(categories: pd.DataFrame) -> np.ndarray:
    """Return the categories' codes, which the encoders take many times quicker than text."""
    return np.column_stack([cells.cat.codes for _, cells in categories.items()])


def _seeded(model: Any, seed: int) -> Any:
    model = clone(model)
    for part, settings in parts(model):
        if settings.get("random_state", seed) is None:
            part.set_params(random_state=seed)
    return model


def full_repr(model: Any) -> str:
    """Return the call that makes a model, which scikit-learn's repr may cut short."""
    is_sklearn_style = type(model).__repr__ is BaseEstimator.__repr__
    return " ".join((model.__repr__(N_CHAR_MAX=10**6) if is_sklearn_style else repr(model)).split())
