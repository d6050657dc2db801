"""Learning from labels: features, folds, and a calibrated model."""
