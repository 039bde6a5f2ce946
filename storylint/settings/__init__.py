"""storylint.yaml."""
