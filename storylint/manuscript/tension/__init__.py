"""Tension by scene, chapter and act, as declared or as estimated from the words."""
