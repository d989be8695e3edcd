import numpy as np

from ohhell_tutor._coach.estimate.network import Network, Options


def test_rounding_does_not_choose_between_equal_options():
    silent = Network(np.zeros((1, 1)), np.zeros((1, 1)), np.zeros(1))
    instinct = np.array([[1, 1, 1], [1 + 1e-6, 1 - 1e-6, 1.01]], np.float32)
    options = Options(
        legal=np.ones((2, 3), bool),
        layout=np.array([0, 1, 2] * 2),
        traits=np.zeros((1, 6)),
        setting=np.zeros((1, 3)),
        instinct=instinct.ravel(),
    )
    assert silent.favourites(options).tolist() == [0, 0, 1]
