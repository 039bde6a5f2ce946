"""The five pacing axes, each scored from 0 to 1."""
