"""The graph of a scenario, its rules of play, and the prover."""
