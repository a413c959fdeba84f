"""Each problem's answers, worked out another way from the numbers that a reader is told."""

import numpy as np
from scipy import stats
from scipy.optimize import brentq, minimize_scalar
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss, log_loss


def brier_and_log_loss(told, table):
    q, y = np.transpose(table)
    return [brier_score_loss(y, q), log_loss(y, q)]


def calibration_error_from_bins(told, table):
    m, (q, positives) = int(told[0]), np.transpose(table)
    labels = (np.arange(m) < positives[:, None]).ravel()
    happened, said = calibration_curve(labels, q.repeat(m), n_bins=100, strategy="uniform")
    count = stats.binom(m, q[-1])
    return [np.abs(happened - said).mean(), (positives[-1] - count.mean()) / count.std()]


def forecast_under_a_class_weight(told, table):
    w, q, t = told

    def learned(p):
        def loss(guess):
            return -w * p * np.log(guess) - (1 - p) * np.log(1 - guess)

        return minimize_scalar(loss, bounds=(0, 1), options={"xatol": 1e-8}).x

    return [brentq(lambda p: learned(p) - q, 0.001, 0.999, xtol=1e-7), learned(t)]
