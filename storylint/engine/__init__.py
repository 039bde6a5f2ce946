"""Finding rules, running them, and turning their faults into findings."""
