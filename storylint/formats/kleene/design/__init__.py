"""How a scenario is shaped, as opposed to whether it works: choices, paths, the grid and balance."""
